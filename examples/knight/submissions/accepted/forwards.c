/* Searches from the knight, and so finds other routes than the answers hold. */
#include <stdio.h>
#include <stdlib.h>

static int side, came_from[300 * 300], queue[300 * 300];

static void print_route(int square, int moves) {
    if (came_from[square] == square) {
        printf("%d\n", moves);
        return;
    }
    print_route(came_from[square], moves + 1);
    printf("%d %d\n", square / side + 1, square % side + 1);
}

int main(void) {
    int row, column, goal_row, goal_column, end = 0;
    if (scanf("%d %d %d %d %d", &side, &row, &column, &goal_row, &goal_column) != 5) return 1;
    int start = (row - 1) * side + column - 1, goal = (goal_row - 1) * side + goal_column - 1;
    for (int square = 0; square < side * side; square++) came_from[square] = -1;
    came_from[start] = queue[end++] = start;
    for (int next = 0; next < end; next++) {
        for (int down = -2; down <= 2; down++) {
            for (int across = -2; across <= 2; across++) {
                row = queue[next] / side + down;
                column = queue[next] % side + across;
                if (abs(down * across) != 2 || row < 0 || row >= side || column < 0 || column >= side) continue;
                if (came_from[row * side + column] >= 0) continue;
                came_from[row * side + column] = queue[next];
                queue[end++] = row * side + column;
            }
        }
    }
    if (came_from[goal] < 0) {
        puts("impossible");
    } else {
        print_route(goal, 0);
    }
    return 0;
}
