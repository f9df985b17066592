#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char cells[40001];
    int h, w;
    while (scanf("%d %d", &h, &w) == 2) {
        for (int i = 0; i < h; i++) scanf("%s", cells + i * w);
        int y = strchr(cells, 'Y') - cells, m = strchr(cells, 'M') - cells, least = 9999;
        for (int k = 0; k < h * w; k++) {
            int steps = abs(k / w - y / w) + abs(k % w - y % w) + abs(k / w - m / w) + abs(k % w - m % w);
            if (cells[k] == '@' && steps < least) least = steps;
        }
        printf("%d\n", least * 11);
    }
}
