// Turns lines of ASE text into tokens. A line means the same wherever it stands, so threads can share a file.
#pragma once

#include "source/ase_tokens.h"

// This many line feeds must follow the text.
enum {
    ASE_TEXT_PADDING = 128
};

enum {
    ASE_PLAIN_TOKENS = 2 // a tag and a brace
};

typedef struct AseSpan {
    AseTag tag;
    const char *start, *end;
} AseSpan;

// What the lexer found in a line, so that lines which differ only in their digits can be read without it.
typedef struct AseFields {
    // For a line that is one sound record and nothing else: where its numbers start, or NULL for those that it lacks.
    AseTag tag;            // ASE_TAG_UNKNOWN for any other line
    const char *number;    // the record's own, or a normal's vertex
    const char *values[3]; // coordinates or corners
    const char *material_id, *groups;

    // For a plain line, which has no record and few tokens.
    bool plain;
    int token_count;
    AseSpan tokens[ASE_PLAIN_TOKENS];
    const char *names_end; // digits before this may be part of a tag, as in TM_ROW1
} AseFields;

// Reads one line, whatever is in it, and returns the start of the next.
const char *ase_lex_line(AseWriter *writer, const AseTagTable *tags, const char *line, AseFields *fields);

// Reads each line that starts before `end`.
void ase_lex_lines(AseWriter *writer, const AseTagTable *tags, const char *text, const char *end);
