// Accepts any shortest route. It is called as testlib's checkers are: checker INPUT OUTPUT ANSWER.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

enum Status { ACCEPTED = 0, WRONG = 1, JURY_FAULT = 3 };

struct Square {
    long row, column;
};

const long IMPOSSIBLE = -1;

[[noreturn]] static void quit(Status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    std::vfprintf(stderr, format, values);
    va_end(values);
    std::exit(status);
}

// `fault` says whose fault it is if the file holds something else.
static long read_number(std::FILE *file, Status fault, const char *what, long least, long most) {
    char word[32], *end;
    if (std::fscanf(file, "%31s", word) != 1) quit(fault, "%s is missing", what);
    if (least == IMPOSSIBLE && std::strcmp(word, "impossible") == 0) return IMPOSSIBLE;
    long number = std::strtol(word, &end, 10);
    if (*end || number < 0 || number < least || number > most) quit(fault, "`%s` cannot be %s", word, what);
    return number;
}

static Square read_square(std::FILE *file, Status fault, long side) {
    long row = read_number(file, fault, "a row", 1, side);
    return {row, read_number(file, fault, "a column", 1, side)};
}

// Follows a route, and returns its number of moves.
static long read_route(std::FILE *file, Status fault, long side, Square knight, Square goal) {
    long moves = read_number(file, fault, "the number of moves", IMPOSSIBLE, side * side);
    for (long move = 1; move <= moves; move++) {
        Square next = read_square(file, fault, side);
        if (std::labs((next.row - knight.row) * (next.column - knight.column)) != 2) {
            quit(fault, "move %ld, to %ld %ld, is not a knight's move", move, next.row, next.column);
        }
        knight = next;
    }
    if (moves != IMPOSSIBLE && (knight.row != goal.row || knight.column != goal.column)) {
        quit(fault, "the route ends at %ld %ld, which is not the goal", knight.row, knight.column);
    }
    char extra;
    if (std::fscanf(file, " %c", &extra) == 1) quit(fault, "there is more after the answer");
    return moves;
}

int main(int count, char **paths) {
    if (count < 4) quit(JURY_FAULT, "usage: checker INPUT OUTPUT ANSWER");
    std::FILE *input = std::fopen(paths[1], "r");
    std::FILE *output = std::fopen(paths[2], "r");
    std::FILE *answer = std::fopen(paths[3], "r");
    if (!input || !output || !answer) quit(JURY_FAULT, "a file cannot be opened");

    long side = read_number(input, JURY_FAULT, "the board's side", 1, 300);
    Square knight = read_square(input, JURY_FAULT, side);
    Square goal = read_square(input, JURY_FAULT, side);
    long best = read_route(answer, JURY_FAULT, side, knight, goal);
    long found = read_route(output, WRONG, side, knight, goal);

    if (found == best) quit(ACCEPTED, "a shortest route");
    if (found == IMPOSSIBLE) quit(WRONG, "the goal can be reached, in %ld moves", best);
    if (best == IMPOSSIBLE || found < best) quit(JURY_FAULT, "the output is better than the answer");
    quit(WRONG, "the route has %ld moves, and the shortest has %ld", found, best);
}
