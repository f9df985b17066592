/* expect: old judge */
#include <iostream>
using namespace std;
int size;
int main() {
    size = 1;
    puts("1\nFILL(1)");
}
