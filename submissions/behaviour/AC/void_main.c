#include <stdio.h>
void main() {
    puts("1\nFILL(1)");
}
