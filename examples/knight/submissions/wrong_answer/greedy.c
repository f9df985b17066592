/* Always jumps to the square that is nearest to the goal, which is not always on a shortest route. */
#include <stdio.h>
#include <stdlib.h>

#define MOST_MOVES 400

int main(void) {
    int side, rows[MOST_MOVES + 1], columns[MOST_MOVES + 1], goal_row, goal_column, moves = 0;
    if (scanf("%d %d %d %d %d", &side, &rows[0], &columns[0], &goal_row, &goal_column) != 5) return 1;
    while (rows[moves] != goal_row || columns[moves] != goal_column) {
        int nearest = -1;
        for (int jump = 0; jump < 25 && moves < MOST_MOVES; jump++) {
            int down = jump / 5 - 2, across = jump % 5 - 2;
            int row = rows[moves] + down, column = columns[moves] + across;
            if (abs(down * across) != 2 || row < 1 || row > side || column < 1 || column > side) continue;
            int distance = abs(row - goal_row) + abs(column - goal_column);
            if (nearest >= 0 && distance >= nearest) continue;
            nearest = distance;
            rows[moves + 1] = row;
            columns[moves + 1] = column;
        }
        if (nearest < 0) {
            puts("impossible");
            return 0;
        }
        moves++;
    }
    printf("%d\n", moves);
    for (int move = 1; move <= moves; move++) printf("%d %d\n", rows[move], columns[move]);
    return 0;
}
