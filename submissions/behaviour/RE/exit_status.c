/* expect: exit status 3, where a program must end with 0. Its output was right */
#include <stdio.h>
int main(void) {
    puts("1\nFILL(1)");
    return 3;
}
