/* expect: remove the call */
#include <stdio.h>
int main(void) {
    freopen("out.txt", "w", stdout);
    puts("1\nFILL(1)");
}
