/* expect: write `int main()` */
#include <cstdio>
void main() {
    puts("1\nFILL(1)");
}
