/* expect: 8.0 MiB */
#include <stdio.h>
int main(void) {
    for (;;) puts("FILL(1)");
}
