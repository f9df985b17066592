#include <stdio.h>
volatile char big[800 << 20];
int main(void) {
    big[5] = 1;
    puts("1\nFILL(1)");
}
