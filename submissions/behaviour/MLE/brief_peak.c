/* expect: 64.0 MiB */
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    volatile char *block = malloc(70 << 20);
    for (int i = 0; i < 70 << 20; i += 4096) block[i] = 1;
    free((char *)block);
    puts("1\nFILL(1)");
}
