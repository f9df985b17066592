#include <stdio.h>

int A, B, C, n, a[500], b[500], back[500], len[500];
const char *did[500];

void add(int x, int y, int from, const char *move) {
    for (int i = 0; i < n; i++)
        if (a[i] == x && b[i] == y) return;
    a[n] = x, b[n] = y, back[n] = from, len[n] = len[from] + 1, did[n++] = move;
}

void show(int i) {
    if (i) show(back[i]), puts(did[i]);
}

int main(void) {
    scanf("%d%d%d", &A, &B, &C);
    n = 1;
    for (int i = 0; i < n; i++) {
        int sum = a[i] + b[i];
        if (a[i] == C || b[i] == C) return printf("%d\n", len[i]), show(i), 0;
        add(A, b[i], i, "FILL(1)"), add(a[i], B, i, "FILL(2)");
        add(0, b[i], i, "DROP(1)"), add(a[i], 0, i, "DROP(2)");
        add(sum > B ? sum - B : 0, sum > B ? B : sum, i, "POUR(1,2)");
        add(sum > A ? A : sum, sum > A ? sum - A : 0, i, "POUR(2,1)");
    }
    puts("impossible");
}
