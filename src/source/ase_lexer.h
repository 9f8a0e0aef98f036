// Turns lines of ASE text into tokens. A line means the same wherever it stands, so threads can share a file.
#pragma once

#include "source/ase_tokens.h"

// This many line feeds must come before and after the text.
enum {
    ASE_TEXT_PADDING = 128
};

// Where the numbers of a list's line start, or NULL for those that it lacks.
typedef struct AseFields {
    AseTag tag;            // ASE_TAG_UNKNOWN unless the line is one sound record and nothing else
    const char *number;    // the record's own, or a normal's vertex
    const char *values[3]; // coordinates or corners
    const char *material_id, *groups;
} AseFields;

// Reads one line, whatever is in it, and returns the start of the next.
const char *ase_lex_line(AseWriter *writer, const AseTagTable *tags, const char *line, AseFields *fields);

// Reads each line that starts before `end`, and returns the start of the next.
const char *ase_lex_until(AseWriter *writer, const AseTagTable *tags, const char *text, const char *end);
