/* The least that any judge must do: start a program and wait for it.
 * `floor PROGRAM INPUT...` does so for each input, and `floor -N COMMAND...` N times. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int run(char **command, const char *input, int output) {
    char *environment[] = {NULL};
    int status = 1;
    pid_t child = vfork();
    if (child == 0) {
        dup2(open(input, O_RDONLY), STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        execve(command[0], command, environment);
        _exit(127);
    }
    waitpid(child, &status, 0);
    return status;
}

int main(int count, char **arguments) {
    int output = open("/dev/null", O_WRONLY);
    int failed = count < 3;
    if (!failed && arguments[1][0] == '-') {
        for (int left = atoi(arguments[1] + 1); left > 0; left--) failed |= run(arguments + 2, "/dev/null", output);
    } else {
        for (int i = 2; i < count; i++) failed |= run((char *[]){arguments[1], NULL}, arguments[i], output);
    }
    return failed != 0;
}
