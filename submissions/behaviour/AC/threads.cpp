#include <cstdio>
#include <thread>
int main() {
    std::thread([] { puts("1\nFILL(1)"); }).join();
}
