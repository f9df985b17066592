/* expect: output was right */
#include <stdio.h>
#include <time.h>
int main(void) {
    while (clock() < CLOCKS_PER_SEC * 1.2) {}
    puts("1\nFILL(1)");
}
