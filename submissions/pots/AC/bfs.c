/* Tries the moves in another order than the reference, so it prints the other list on a tie. */
#include <stdio.h>

static const char *names[2][3] = {{"FILL(1)", "DROP(1)", "POUR(1,2)"}, {"FILL(2)", "DROP(2)", "POUR(2,1)"}};
static int from[101 * 101], depth[101 * 101], todo[101 * 101];
static const char *how[101 * 101];

static void print(int state) {
    if (state == 0) return;
    print(from[state]);
    puts(how[state]);
}

int main(void) {
    int size[2], goal, known = 1;
    if (scanf("%d %d %d", &size[0], &size[1], &goal) != 3) return 1;
    for (int i = 0; i < known; i++) {
        int state = todo[i];
        if (state / 101 == goal || state % 101 == goal) {
            printf("%d\n", depth[state]);
            print(state);
            return 0;
        }
        for (int move = 5; move >= 0; move--) {
            int pot = move / 3, level[2] = {state / 101, state % 101};
            if (move % 3 == 0) level[pot] = size[pot];
            if (move % 3 == 1) level[pot] = 0;
            while (move % 3 == 2 && level[pot] > 0 && level[!pot] < size[!pot]) level[pot]--, level[!pot]++;
            int next = level[0] * 101 + level[1];
            if (next == 0 || depth[next]) continue;
            from[next] = state, depth[next] = depth[state] + 1, how[next] = names[pot][move % 3];
            todo[known++] = next;
        }
    }
    puts("impossible");
    return 0;
}
