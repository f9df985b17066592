/* expect: 64.0 MiB */
#include <list>
int main() {
    std::list<int> all;
    for (;;) all.push_back(1);
}
