/* Reads a character at a time, so it depends on clean line ends. */
#include <stdio.h>
#include <string.h>

#define WIDTH 202
static char map[WIDTH * WIDTH];
static int far[2][WIDTH * WIDTH], line[WIDTH * WIDTH];

int main(void) {
    static const int step[4] = {1, -1, WIDTH, -WIDTH};
    int n, m;
    while (scanf("%d %d", &n, &m) != EOF) {
        memset(map, '#', sizeof map);
        memset(far, 0, sizeof far);
        for (int r = 1; r <= n; r++) {
            getchar();
            for (int c = 1; c <= m; c++) map[r * WIDTH + c] = (char)getchar();
        }
        for (int who = 0; who < 2; who++) {
            int length = 1;
            line[0] = (int)((char *)memchr(map, "YM"[who], sizeof map) - map);
            far[who][line[0]] = 1;
            for (int i = 0; i < 4 * length; i++) {
                int next = line[i / 4] + step[i % 4];
                if (map[next] != '#' && !far[who][next]) far[who][line[length++] = next] = far[who][line[i / 4]] + 1;
            }
        }
        int best = 1 << 20;
        for (int at = 0; at < (n + 1) * WIDTH; at++)
            if (map[at] == '@' && far[0][at] && far[0][at] + far[1][at] < best) best = far[0][at] + far[1][at];
        printf("%d\n", (best - 2) * 11);
    }
    return 0;
}
