// Stands in for libFuzzer: gives a fuzz target the empty input, then each file of the folder that the argument names.
#include "base/file.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// In a block of exactly its size, so that a sanitizer sees a read past the end.
static void replay(Arena *arena, Bytes bytes) {
    uint8_t *exact = arena_defer(arena, free, malloc(bytes.size + !bytes.size));
    LLVMFuzzerTestOneInput(memcpy(exact, bytes.data, bytes.size), bytes.size);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("give the folder of inputs\n", stderr);
        return 2;
    }
    Arena *arena = arena_create(NULL);
    Diagnostics unreadable = {.arena = arena};
    replay(arena, (Bytes){(const uint8_t *)"", 0});
    const FolderEntries inputs = folder_list(arena, argv[1]);
    for (uint32_t i = 0; i < inputs.count; i++) {
        const char *path = path_join(arena, argv[1], inputs.items[i].name);
        fprintf(stderr, "%s\n", path);
        Bytes bytes;
        if (file_read(&bytes, arena, path, UINT32_MAX, (Place){0}, &unreadable)) {
            replay(arena, bytes);
        }
    }
    const bool all_read = unreadable.list.count == 0;
    arena_destroy(arena);
    return all_read ? 0 : 1;
}
