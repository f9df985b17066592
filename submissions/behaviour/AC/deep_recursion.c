#include <stdio.h>
int dive(int depth) {
    volatile char frame[1000] = {1};
    return depth ? dive(depth - 1) + frame[0] : 0;
}
int main(void) {
    if (dive(40000) == 40000) puts("1\nFILL(1)");
}
