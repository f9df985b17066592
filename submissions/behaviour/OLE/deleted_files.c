/* expect: scratch files */
#include <fcntl.h>
#include <unistd.h>
char block[4 << 20];
int main(void) {
    for (int i = 0; i < 30; i++) {
        write(open("gone", O_CREAT | O_WRONLY, 0600), block, sizeof block);
        unlink("gone");
    }
    pause();
}
