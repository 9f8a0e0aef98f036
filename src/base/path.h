// Paths as text. Results use forward slashes.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

// On Windows, turns backslashes into slashes in place. Elsewhere a backslash is part of a name.
char *path_with_slashes(char *path);

bool path_is_absolute(const char *path);

// Both point into `path`. The extension includes its dot, and is "" when there is none.
const char *path_name(const char *path);
const char *path_extension(const char *path);

// "" for a bare file name; every function here and in file.h takes that as the current folder.
char *path_folder(Arena *arena, const char *path);

// `path` itself when it is absolute.
char *path_join(Arena *arena, const char *folder, const char *path);

// The way from `folder` to `path`; "" when they are the same. Both are absolute and free of "." and "..", as
// file_real_path gives them.
char *path_relative(Arena *arena, const char *folder, const char *path);
