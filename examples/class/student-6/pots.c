#include <stdio.h>

/* Pours one way round, and returns the number of moves. */
int pour(int from, int big, int small, int goal, int print) {
    int x = 0, y = 0, n = 0, to = 3 - from;
    for (; x != goal && y != goal && n < 1000; n++) {
        if (x == 0) x = big, print && printf("FILL(%d)\n", from);
        else if (y == small) y = 0, print && printf("DROP(%d)\n", to);
        else {
            while (x > 0 && y < small) x--, y++;
            if (print) printf("POUR(%d,%d)\n", from, to);
        }
    }
    return n;
}

int main(void) {
    int A, B, C
    scanf("%d %d %d", &A, &B, &C);
    int one = pour(1, A, B, C, 0), two = pour(2, B, A, C, 0);
    if (one == 1000 && two == 1000) puts("impossible");
    else if (one <= two) printf("%d\n", one), pour(1, A, B, C, 1);
    else printf("%d\n", two), pour(2, B, A, C, 1);
}
