/* A small Pots checker for the other judges, so that they are not slowed by ours.
 * `checker IN OUT ANS` exits 0 or 1. With -DKATTIS, `checker IN ANS DIR < OUT` exits 42 or 43. */
#include <stdio.h>
#include <string.h>

static int is_right(FILE *input, FILE *output, FILE *answer) {
    int size[3], level[3] = {0}, target, moves, from, to;
    char best[32], word[32];
    if (!input || !output || !answer) return 0;
    if (fscanf(input, "%d %d %d", &size[1], &size[2], &target) != 3) return 0;
    if (fscanf(answer, "%31s", best) != 1 || fscanf(output, "%31s", word) != 1) return 0;
    if (strcmp(best, word) != 0) return 0;
    if (sscanf(best, "%d", &moves) != 1) return fscanf(output, "%31s", word) != 1;
    for (; fscanf(output, "%31s", word) == 1; moves--) {
        from = strchr(word, '(') == word + 4 && word[5] == '1' ? 1 : 2;
        to = 3 - from;
        if (!strcmp(word, "FILL(1)") || !strcmp(word, "FILL(2)")) {
            level[from] = size[from];
        } else if (!strcmp(word, "DROP(1)") || !strcmp(word, "DROP(2)")) {
            level[from] = 0;
        } else if (!strcmp(word, "POUR(1,2)") || !strcmp(word, "POUR(2,1)")) {
            int amount = level[from] < size[to] - level[to] ? level[from] : size[to] - level[to];
            level[from] -= amount;
            level[to] += amount;
        } else {
            return 0;
        }
    }
    return moves == 0 && (level[1] == target || level[2] == target);
}

int main(int count, char **paths) {
    if (count < 4) return 2;
#ifdef KATTIS
    return is_right(fopen(paths[1], "r"), stdin, fopen(paths[2], "r")) ? 42 : 43;
#else
    return !is_right(fopen(paths[1], "r"), fopen(paths[2], "r"), fopen(paths[3], "r"));
#endif
}
