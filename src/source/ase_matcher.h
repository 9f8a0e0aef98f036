// The fast path of the lexer. The lexer reads the first line of each shape; the rest are matched, and their numbers
// converted, by code that knows nothing of the syntax, so it suits every exporter's layout and cannot disagree.
#pragma once

#include "source/ase_shapes.h"

#if CPU_HAS_X86_PATHS
// As ase_lex_lines, for CPU_AVX2 and up.
void ase_match_lines(AseWriter *writer, const AseTagTable *tags, AseShapes *shapes, const char *text, const char *end);
#endif
