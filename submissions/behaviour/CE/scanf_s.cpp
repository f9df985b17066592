/* expect: Visual C++ only */
#include <cstdio>
int main() {
    int a;
    scanf_s("%d", &a);
}
