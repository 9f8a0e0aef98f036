#include "base/path.h"

#include "base/text.h"

#include <string.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

static bool is_separator(char c) {
    return c != '\0' && strchr(SEPARATORS, c);
}

// The length of "/", or on Windows also of "C:/" and "C:"; 0 for a relative path.
static size_t root_length(const char *path) {
    size_t drive = 0;
#ifdef _WIN32
    drive = path[0] != '\0' && path[1] == ':' ? 2 : 0;
#endif
    return drive + is_separator(path[drive]);
}

char *path_with_slashes(char *path) {
    for (char *c = path; *c; c++) {
        *c = is_separator(*c) ? '/' : *c;
    }
    return path;
}

bool path_is_absolute(const char *path) {
    return root_length(path) > 0;
}

const char *path_name(const char *path) {
    const char *name = path + root_length(path);
    for (const char *c = name; *c; c++) {
        name = is_separator(*c) ? c + 1 : name;
    }
    return name;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name && strcmp(name, "..") != 0 ? dot : name + strlen(name);
}

char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    while (length > root_length(path) && is_separator(path[length - 1])) {
        length--;
    }
    return path_with_slashes(text_slice(arena, path, length));
}

char *path_join(Arena *arena, const char *folder, const char *path) {
    size_t kept = path_is_absolute(path) ? 0 : strlen(folder);
    size_t length = strlen(path);
    char *joined = ARENA_ARRAY(arena, char, kept + length + 2);
    char *end = mempcpy(joined, folder, kept);
    if (kept > 0 && length > 0 && !is_separator(end[-1])) {
        *end++ = '/';
    }
    memcpy(end, path, length + 1);
    return path_with_slashes(joined);
}

static const char *skip_name(const char *path) {
    path += strcspn(path, SEPARATORS);
    return path + strspn(path, SEPARATORS);
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
    const char *rest = path;
    for (size_t length; *folder && *rest; folder = skip_name(folder), rest = skip_name(rest)) {
        length = strcspn(folder, SEPARATORS);
        if (length != strcspn(rest, SEPARATORS) || memcmp(folder, rest, length) != 0) {
            break;
        }
    }
    // No way leads from one drive to another: then nothing was shared, and joining keeps `rest` absolute.
    const char *up = "";
    for (; *folder; folder = skip_name(folder)) {
        up = path_join(arena, up, "..");
    }
    return path_join(arena, up, rest);
}
