#include <stdio.h>
#include <string.h>

char g[205][205];
int n, m, d[2][205][205], q[40000];

void bfs(int who, int start) {
    int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0}, size = 1;
    q[0] = start;
    d[who][start / m][start % m] = 1;
    for (int i = 0; i < size; i++)
        for (int k = 0; k < 4; k++) {
            int x = q[i] / m + dx[k], y = q[i] % m + dy[k];
            if (x < 0 || y < 0 || x >= n || y >= m || !strchr(".@", g[x][y]) || d[who][x][y]) continue;
            d[who][x][y] = d[who][q[i] / m][q[i] % m] + 1;
            q[size++] = x * m + y;
        }
}

int main(void) {
    while (scanf("%d%d", &n, &m) == 2) {
        int best = 999999;
        memset(d, 0, sizeof d);
        for (int i = 0; i < n; i++) scanf("%s", g[i]);
        for (int i = 0; i < n * m; i++)
            if (g[i / m][i % m] > '@') bfs(g[i / m][i % m] == 'M', i);
        for (int i = 0; i < n * m; i++) {
            int sum = d[0][i / m][i % m] + d[1][i / m][i % m] - 2;
            if (g[i / m][i % m] == '@' && sum > 0 && sum < best) best = sum;
        }
        printf("%d\n", best * 11);
    }
}
