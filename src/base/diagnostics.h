// What is wrong with the user's files. Stages report every finding and repair what they can; the policy is applied
// only when findings are counted or shown, so a stage's result does not depend on it.
#pragma once

#include "base/arena.h"
#include "base/codes.h"
#include "base/names.h"
#include "base/text.h"

typedef struct Place {
    const char *file; // as the user can open it from the current folder; NULL for none
    uint32_t line;    // from 1; 0 for the whole file
} Place;

typedef struct Diagnostic {
    Code code;
    Place place;
    const char *subject; // what it is about, by name and never by line: baselines and folding go by it
    const char *message; // what is wrong and how to mend it; any UTF-8, to be escaped by whoever shows it
    uint32_t count;      // how many reports were folded into this one
    uint64_t amount;     // how large a fault that can grow is, or 0; a baseline passes no more than it records
    bool known;          // the baseline records it, so it is neither shown nor counted
} Diagnostic;

// For one thread. A parallel loop gives each job its own and merges them in index order, so the order is fixed.
typedef struct Diagnostics {
    Arena *arena;
    LIST(Diagnostic) list;
    Names seen;
} Diagnostics;

// Copies its text. A report with the code, file and subject of an earlier one only adds to that one's count.
__attribute__((format(PRINTF_STYLE, 5, 6))) void report(Diagnostics *diagnostics, Code code, Place place,
                                                        const char *subject, const char *format, ...);

void diagnostics_add(Diagnostics *diagnostics, const Diagnostic *diagnostic);
void diagnostics_merge(Diagnostics *diagnostics, const Diagnostics *more);

// Whether there is an error that no policy can lower.
bool diagnostics_fatal(const Diagnostics *diagnostics);
