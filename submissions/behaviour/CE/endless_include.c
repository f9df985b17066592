/* expect: Permission denied */
#include <stdio.h>
#include "/dev/zero"
int main(void) {
    
}
