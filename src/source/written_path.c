#include "source/written_path.h"

#include "base/path.h"

#include <string.h>

static const char SLASHES[] = "/\\";

static bool is_drive(const char *name) {
    return strlen(name) == 2 && name[1] == ':';
}

static void add_name(WrittenPath *path, const char *name) {
    if (strcmp(name, "..") == 0) {
        if (path->count > path->first) {
            path->count--;
        } else if (path->count == 0) {
            path->ups++;
        }
    } else if (*name && strcmp(name, ".") != 0) {
        path->names[path->count++] = name;
        if (is_drive(name)) {
            path->has_drive = true;
            path->first = path->count;
        }
    }
}

WrittenPath written_path(Arena *arena, const char *text) {
    text += strspn(text, " \t");
    char *copy = text_copy(arena, text);
    size_t length = strlen(copy);
    while (length > 0 && (copy[length - 1] == ' ' || copy[length - 1] == '\t')) {
        copy[--length] = '\0';
    }
    WrittenPath path = {.names = ARENA_ARRAY(arena, const char *, length / 2 + 1)};
    for (size_t start = 0, end; start < length; start = end + 1) {
        end = start + strcspn(copy + start, SLASHES);
        copy[end] = '\0';
        add_name(&path, copy + start);
    }
    const size_t leading_slashes = strspn(text, SLASHES);
    if (leading_slashes > 1 && path.first == 0 && path.count > 1) {
        path.first = 1;
    } else if (leading_slashes == 1 && !path.has_drive) {
        path.top = "/";
    } else if (leading_slashes == 0 && path.first == 1 && path_is_absolute(path.names[0])) {
        path.top = text_format(arena, "%c:/", path.names[0][0] & ~0x20);
    }
    return path;
}

const char *written_path_tail(Arena *arena, const WrittenPath *path, uint32_t first) {
    return text_join(arena, (Texts){path->names + first, path->count - first, 0}, "/");
}

Folder *written_path_origin(Folders *folders, const WrittenPath *path, Folder *folder) {
    for (uint32_t i = 0; i < path->ups && folder_parent(folders, folder); i++) {
        folder = folder_parent(folders, folder);
    }
    return folder;
}
