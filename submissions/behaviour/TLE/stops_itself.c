/* expect: wall-clock */
#include <signal.h>
int main(void) {
    signal(SIGTERM, SIG_IGN);
    raise(SIGSTOP);
}
