#include <stdio.h>
same(x) { return x; }
main() {
    char line[99];
    gets(line);
    if (same(1)) puts("1\nFILL(1)");
    return 0;
}
