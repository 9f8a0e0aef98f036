// How leniently names and values that people type into world.xml and cook.json are read.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

#define SPELLING_SPACES " \t\r\n"

// Ignoring the case of ASCII letters, '_', '-' and spaces.
bool spelled_alike(const char *a, const char *b);

char *spelling_trimmed(Arena *arena, const char *text);

// Whether the bytes start with a byte-order mark of UTF-16, as Windows editors save "Unicode".
bool spelled_in_utf16(Bytes bytes);
