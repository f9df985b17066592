/* expect: old judge */
#include <iostream>
int main() {
    char line[99];
    gets(line);
    memset(line, 0, 9);
    if (atoi("0") < INT_MAX) puts("1\nFILL(1)");
}
