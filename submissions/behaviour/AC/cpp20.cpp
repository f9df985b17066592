#include <cstdio>
#include <set>
int main() {
    if (std::set<int>{3}.contains(3)) std::puts("1\nFILL(1)");
}
