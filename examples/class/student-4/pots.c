#include <stdio.h>

int main(void) {
    int first, second, wanted;
    scanf("%d %d %d", &first, &second, &wanted);
    if (wanted == first) puts("1\nFILL(1)");
    else if (wanted == second) puts("1\nFILL(2)");
    else if (first > second) puts("2\nFILL(1)\nPOUR(1,2)");
    else puts("2\nFILL(2)\nPOUR(2,1)");
}
