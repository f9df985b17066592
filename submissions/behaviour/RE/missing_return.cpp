/* expect: can end without `return` */
#include <cstdio>
int *volatile marks = new int[4];
__attribute__((noinline)) int mark(int count) {
    for (int i = 0; i < count; i++) marks[i] = 1;
}
int main() {
    mark(3);
    puts("1\nFILL(1)");
}
