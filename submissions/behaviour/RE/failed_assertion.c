/* expect: Assertion `1 > 2' failed */
#include <assert.h>
int main(void) {
    assert(1 > 2);
}
