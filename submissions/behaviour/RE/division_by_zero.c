/* expect: SIGFPE */
#include <signal.h>
int main(void) {
    volatile int zero = 0;
    if (7 / zero == 0) raise(SIGFPE);
}
