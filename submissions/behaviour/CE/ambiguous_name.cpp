/* expect: the name `next` */
#include <iostream>
using namespace std;
int next[4];
int main() {
    next[0] = 1;
}
