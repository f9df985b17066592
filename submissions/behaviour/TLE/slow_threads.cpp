/* expect: CPU time */
#include <cstdio>
#include <ctime>
#include <thread>
int main() {
    auto spin = [] {
        timespec used;
        do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        while (used.tv_nsec < 900000000);
    };
    std::thread other(spin);
    spin();
    other.join();
    puts("1\nFILL(1)");
}
