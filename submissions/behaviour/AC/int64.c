#include <stdio.h>
int main(void) {
    __int64 size = -1;
    scanf("%I64d", &size);
    printf("%I64d\nFILL(1)\n", size / 3);
}
