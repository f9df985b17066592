/* expect: ␛[2J␇ */
#include <stdio.h>
int main(void) {
    puts("\033[2J\a");
}
