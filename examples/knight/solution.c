/* Searches outwards from the goal, so that each square knows its next step towards it. */
#include <stdio.h>

#define MOST 300

typedef struct {
    int row, column;
} Square;

static const Square JUMPS[8] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
static Square queue[MOST * MOST], towards_goal[MOST + 1][MOST + 1];
/* One more than the number of moves to the goal, and 0 until the square is reached. */
static int depth[MOST + 1][MOST + 1];

int main(void) {
    int side, end = 0;
    Square knight, goal;
    if (scanf("%d %d %d %d %d", &side, &knight.row, &knight.column, &goal.row, &goal.column) != 5) return 1;
    queue[end++] = goal;
    depth[goal.row][goal.column] = 1;
    for (int next = 0; next < end; next++) {
        Square from = queue[next];
        for (int jump = 0; jump < 8; jump++) {
            Square to = {from.row + JUMPS[jump].row, from.column + JUMPS[jump].column};
            if (to.row < 1 || to.row > side || to.column < 1 || to.column > side || depth[to.row][to.column]) continue;
            depth[to.row][to.column] = depth[from.row][from.column] + 1;
            towards_goal[to.row][to.column] = from;
            queue[end++] = to;
        }
    }
    int moves = depth[knight.row][knight.column] - 1;
    if (moves < 0) {
        puts("impossible");
        return 0;
    }
    printf("%d\n", moves);
    for (; moves > 0; moves--) {
        knight = towards_goal[knight.row][knight.column];
        printf("%d %d\n", knight.row, knight.column);
    }
    return 0;
}
