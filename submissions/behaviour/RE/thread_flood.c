/* expect: 512 threads */
#include <pthread.h>
#include <unistd.h>
void *rest(void *unused) {
    pause();
    return unused;
}
int main(void) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 18);
    for (int i = 0; i < 600; i++) pthread_create(&thread, &small, rest, 0);
    pause();
}
