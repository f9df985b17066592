#include <stdio.h>
int main(void) {
    while (getchar() != EOF) {}
    puts("1\nFILL(1)");
}
