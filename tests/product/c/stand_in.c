/* Stands in for an engine: prints where it runs, where it finds libraries, and its arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments) {
    const char *libraries = getenv("LD_LIBRARY_PATH");
    printf("directory %s\nlibraries %s\narguments", getcwd(NULL, 0), libraries ? libraries : "");
    for (int i = 1; i < count; i++) printf(" %s", arguments[i]);
    puts("");
    return 0;
}
