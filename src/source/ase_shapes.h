// The fast path of the lexer. Lines that differ only in their digits have the same shape, and a file has few shapes.
// The lexer reads the first line of each; the rest are matched, and their numbers converted, by code that knows nothing
// of the syntax, so it suits every exporter's layout and cannot disagree with the lexer.
#pragma once

#include "source/ase_lexer.h"

// The shapes seen so far. For one thread at a time.
typedef struct AseShapes AseShapes;

// NULL when `cpu` has no vector path.
AseShapes *ase_shapes_create(Arena *arena, Cpu cpu);

// As ase_lex_line on each line up to `end`. `shapes` may be NULL.
void ase_lex_lines(AseWriter *writer, const AseTagTable *tags, AseShapes *shapes, const char *text, const char *end);
