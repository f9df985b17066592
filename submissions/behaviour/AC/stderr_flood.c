#include <stdio.h>
int main(void) {
    static char noise[1 << 16];
    for (int i = 0; i < 500; i++) fwrite(noise, 1, sizeof noise, stderr);
    if (!ferror(stderr)) puts("1\nFILL(1)");
}
