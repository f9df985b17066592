/* Wrong: always pouring from pot 1 reaches the target, but not always soonest. */
#include <stdio.h>

int main(void) {
    const char *moves[1000];
    int A, B, C, a = 0, b = 0, count = 0;
    if (scanf("%d %d %d", &A, &B, &C) != 3) return 1;
    while (a != C && b != C) {
        if (count == 1000) return puts("impossible") < 0;
        if (a == 0) {
            a = A, moves[count++] = "FILL(1)";
        } else if (b == B) {
            b = 0, moves[count++] = "DROP(2)";
        } else {
            int amount = a < B - b ? a : B - b;
            a -= amount, b += amount, moves[count++] = "POUR(1,2)";
        }
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++) puts(moves[i]);
    return 0;
}
