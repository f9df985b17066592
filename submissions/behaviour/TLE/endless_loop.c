/* expect: 1 s of CPU time */
#include <stdio.h>
int main(void) {
    for (volatile int spin = 1; spin;) {}
}
