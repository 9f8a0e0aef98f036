// The Windows API, and its UTF-16 as UTF-8.
#pragma once

#include "base/arena.h"

#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    WIDE_PATH_SIZE = 4096,
};

typedef struct WidePath {
    wchar_t text[WIDE_PATH_SIZE];
} WidePath;

static inline char *wide_to_text(Arena *arena, const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = ARENA_ZEROED(arena, char, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}
