// One breadth-first search for each walker, then the least sum over the KFCs.
#include <cstdio>
#include <cstring>

const int ROWS = 200, COLUMNS = 200, QUEUE = 40000, KFCS = 40000, NONE = 1000000000;
const int DR[4] = {1, -1, 0, 0}, DC[4] = {0, 0, 1, -1};

struct Cell {
    int r, c;
};

int n, m, kfcCount;
char grid[ROWS][COLUMNS + 1];
int stepsY[ROWS][COLUMNS], stepsM[ROWS][COLUMNS];
Cell queue[QUEUE], kfcs[KFCS], startY, startM;

void search(Cell start, int steps[ROWS][COLUMNS]) {
    int head = 0, tail = 0;
    steps[start.r][start.c] = 0;
    queue[tail++] = start;
    while (head != tail) {
        Cell at = queue[head++];
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            if (grid[r][c] == '#' || steps[r][c] >= 0) continue;
            steps[r][c] = steps[at.r][at.c] + 1;
            queue[tail++] = {r, c};
        }
    }
}

int main() {
    while (scanf("%d %d", &n, &m) == 2) {
        kfcCount = 0;
        for (int r = 0; r < n; r++) {
            scanf("%s", grid[r]);
            for (int c = 0; c < m; c++) {
                if (grid[r][c] == 'Y') startY = {r, c};
                if (grid[r][c] == 'M') startM = {r, c};
                if (grid[r][c] == '@') kfcs[kfcCount++] = {r, c};
            }
        }
        memset(stepsY, -1, sizeof stepsY);
        memset(stepsM, -1, sizeof stepsM);
        search(startY, stepsY);
        search(startM, stepsM);
        int best = NONE;
        for (int k = 0; k < kfcCount; k++) {
            int y = stepsY[kfcs[k].r][kfcs[k].c], x = stepsM[kfcs[k].r][kfcs[k].c];
            if (y < 0 || x < 0) continue;
            if (y + x < best) best = y + x;
        }
        printf("%d\n", best * 11);
    }
}
