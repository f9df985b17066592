/* expect: prompt or debug text */
#include <stdio.h>
int main(void) {
    printf("Enter A B C: ");
    puts("1\nFILL(1)");
}
