/* expect: wall-clock limit of 3 s */
#include <unistd.h>
int main(void) {
    sleep(100);
}
