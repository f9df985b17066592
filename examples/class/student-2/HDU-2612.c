#include <stdio.h>
#include <string.h>

struct cell { char sign; int time[2]; } town[202][202], *todo[40000];

void walk(struct cell *from, int who) {
    struct cell **last = todo;
    from->time[who] = 11;
    *last++ = from;
    for (struct cell **at = todo; at < last; at++) {
        struct cell *around[] = {*at - 1, *at + 1, *at - 202, *at + 202};
        for (int i = 0; i < 4; i++)
            if ((around[i]->sign == '.' || around[i]->sign == '@') && !around[i]->time[who])
                around[i]->time[who] = (*at)->time[who] + 11, *last++ = around[i];
    }
}

int main(void) {
    for (int rows, columns; scanf("%d%d", &rows, &columns) > 0;) {
        struct cell *first = town[1], *end = town[rows + 1], *c;
        int least = 1 << 30;
        memset(town, 0, sizeof town);
        for (int i = 0; i < rows * columns; i++) scanf(" %c", &town[i / columns + 1][i % columns + 1].sign);
        for (c = first; c < end; c++)
            if (c->sign == 'Y' || c->sign == 'M') walk(c, c->sign == 'Y');
        for (c = first; c < end; c++)
            if (c->sign == '@' && c->time[0] && c->time[1] && c->time[0] + c->time[1] - 22 < least)
                least = c->time[0] + c->time[1] - 22;
        printf("%d\n", least);
    }
}
