/* expect: asked for more memory */
#include <cstdio>
#include <vector>
int main() {
    std::vector<char> all(1ULL << 50);
    std::puts(all.data());
}
