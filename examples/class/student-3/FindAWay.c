#include <stdio.h>

char row[200][201];
int H, W, total[200][200], seen[200][200], queue[10000][3], length, round_number;

void push(int y, int x, int steps) {
    if (y < 0 || y == H || x < 0 || x == W || row[y][x] == '#' || seen[y][x] == round_number) return;
    seen[y][x] = round_number;
    total[y][x] = steps + (round_number % 2 ? 0 : total[y][x]);
    queue[length][0] = y, queue[length][1] = x, queue[length++][2] = steps;
}

int main(void) {
    while (scanf("%d %d", &H, &W) != EOF) {
        int answer = -1;
        for (int y = 0; y < H; y++) scanf("%s", row[y]);
        for (const char *who = "YM"; *who; who++) {
            round_number++, length = 0;
            for (int k = 0; k < H * W; k++)
                if (row[k / W][k % W] == *who) push(k / W, k % W, 0);
            for (int k = 0; k < length; k++) {
                int y = queue[k][0], x = queue[k][1], next = queue[k][2] + 1;
                if (*who == 'M' && row[y][x] == '@' && (answer < 0 || total[y][x] < answer)) answer = total[y][x];
                push(y - 1, x, next), push(y + 1, x, next), push(y, x - 1, next), push(y, x + 1, next);
            }
        }
        printf("%d\n", 11 * answer);
    }
}
