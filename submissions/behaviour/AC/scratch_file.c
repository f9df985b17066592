#include <stdio.h>
int main(void) {
    FILE *note = fopen("note.txt", "w");
    if (note && fputs("x", note) >= 0 && !fclose(note)) puts("1\nFILL(1)");
}
