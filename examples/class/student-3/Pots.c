#include <stdio.h>
#include <string.h>

int size[3], goal, count[3];
char list[3][9999];

int main(void) {
    scanf("%d %d %d", &size[1], &size[2], &goal);
    for (int i = 1, j = 2; i <= 2; i++, j--) {
        int has[3] = {0};
        for (; has[1] != goal && has[2] != goal && count[i] < 500; count[i]++) {
            char *end = strchr(list[i], 0);
            int room = size[j] - has[j], moved = has[i] < room ? has[i] : room;
            if (moved) has[i] -= moved, has[j] += moved, sprintf(end, "POUR(%d,%d)\n", i, j);
            else if (has[i]) has[j] = 0, sprintf(end, "DROP(%d)\n", j);
            else has[i] = size[i], sprintf(end, "FILL(%d)\n", i);
        }
    }
    int better = count[2] < count[1] ? 2 : 1;
    if (count[better] == 500) puts("-1");
    else printf("%d\n%s", count[better], list[better]);
}
