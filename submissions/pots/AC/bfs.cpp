// Breadth-first search over the levels of the two pots.
#include <cstdio>

const char *NAMES[6] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};

struct State {
    int a, b, parent, move;
};

int A, B, C;
bool seen[101][101];
State queue[1000];
int head, tail;

void add(int a, int b, int move) {
    if (seen[a][b]) return;
    seen[a][b] = true;
    queue[tail++] = {a, b, head, move};
}

int least(int x, int y) { return x < y ? x : y; }

void print(int last) {
    int moves[400];
    int count = 0;
    for (int at = last; at != 0; at = queue[at].parent) moves[count++] = queue[at].move;
    printf("%d\n", count);
    for (int i = count - 1; i >= 0; i--) puts(NAMES[moves[i]]);
}

int main() {
    if (scanf("%d %d %d", &A, &B, &C) != 3) return 0;
    add(0, 0, 0);
    for (; head < tail; head++) {
        int a = queue[head].a, b = queue[head].b;
        if (a == C || b == C) {
            print(head);
            return 0;
        }
        int right = least(a, B - b), left = least(b, A - a);
        add(A, b, 0);
        add(a, B, 1);
        add(0, b, 2);
        add(a, 0, 3);
        add(a - right, b + right, 4);
        add(a + left, b - left, 5);
    }
    puts("impossible");
}
