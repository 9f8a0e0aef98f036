// Prints how many rooms a pak has, through nothing but what cook installs.
#include <cook/level.h>

#include <stdio.h>

int main(int argc, char **argv) {
    CookError error;
    CookLevel *level = cook_open_file(argv[argc - 1], NULL, &error);
    if (!level) {
        puts(error.message);
        return 1;
    }
    printf("%u rooms\n", cook_world(level)->room_count);
    cook_close(level);
    return 0;
}
