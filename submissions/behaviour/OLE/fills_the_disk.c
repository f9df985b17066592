/* expect: scratch files */
#include <stdio.h>
int main(void) {
    static char block[4 << 20], name[20];
    for (int i = 0;; i++) {
        sprintf(name, "%d", i);
        FILE *file = fopen(name, "w");
        fwrite(block, 1, sizeof block, file);
        fclose(file);
    }
}
