// What a user most likely meant by a name that is not known.
#pragma once

#include "base/text.h"

// The name that `word` is most likely a slip for, or NULL when none is close.
const char *nearest_name(const char *word, Texts names);

// For names that users give, of which there may be many. Each suggestion reads them all, so only the first few are
// made.
typedef struct Suggester {
    Texts names;
    uint32_t asked;
} Suggester;

// `did you mean "name"?`, or else `otherwise`.
const char *suggestion_for(Suggester *suggester, const char *word, const char *otherwise, Arena *arena);
