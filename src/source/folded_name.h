// File names in a form that is the same however a system or a person spelled them.
#pragma once

#include "base/arena.h"

// In lower case, and with accents, voicing marks and Hangul syllables taken apart as macOS stores them. It covers
// European Latin, Greek, Cyrillic, kana and Hangul, in any locale. Other bytes are kept. May return `name` itself.
const char *folded_name(Arena *arena, const char *name);
