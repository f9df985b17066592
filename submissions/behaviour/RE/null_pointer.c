/* expect: SIGSEGV, a bad memory access */
#include <stdio.h>
int main(void) {
    volatile int *volatile nowhere = 0;
    *nowhere = 1;
}
