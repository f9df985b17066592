#include <cstdio>
#include <queue>
using namespace std;
int map, y1, next;
int main() {
    map = y1 = ::next = 1;
    puts("1\nFILL(1)");
}
