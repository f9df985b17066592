#include <stdio.h>
int main(void) {
    volatile char local[40 << 20];
    for (int i = 0; i < 40 << 20; i += 4096) local[i] = 1;
    puts("1\nFILL(1)");
}
