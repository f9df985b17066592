/* expect: Windows only */
#include <conio.h>
int main() {
    puts("1\nFILL(1)");
}
