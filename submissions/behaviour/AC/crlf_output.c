#include <stdio.h>
int main(void) {
    printf("\xef\xbb\xbf" "1\r\nFILL(1)");
}
