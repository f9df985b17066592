/* expect: syntax.c:5: */
#include <stdio.h>
int main(void) {
    int missing_semicolon
    return 0;
}
