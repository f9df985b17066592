/* expect: 64.0 MiB */
#include <stdio.h>
int dive(int depth) {
    volatile int frame[50] = {depth};
    return frame[0] ? dive(depth + 1) + frame[1] : 0;
}
int main(void) {
    return dive(1);
}
