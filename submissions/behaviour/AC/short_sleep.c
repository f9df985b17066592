#include <stdio.h>
#include <unistd.h>
int main(void) {
    usleep(1200000);
    puts("1\nFILL(1)");
}
