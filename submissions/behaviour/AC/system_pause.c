#include <stdio.h>
#include <stdlib.h>
int main(void) {
    puts("1\nFILL(1)");
    system("pause");
}
