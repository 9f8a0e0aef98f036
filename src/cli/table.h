// Text in aligned columns.
#pragma once

#include "base/text.h"

typedef struct Table {
    Arena *arena;
    const char *alignment; // 'l' or 'r' for each column
    Texts cells;           // row by row
} Table;

// `headings` has one for each column, between tabs.
Table table_create(Arena *arena, const char *alignment, const char *headings);

// Adds the next cell. Users' text is made safe for a terminal.
__attribute__((format(PRINTF_STYLE, 2, 3))) void table_cell(Table *table, const char *format, ...);
void table_skip(Table *table, uint32_t cells);

void table_print(const Table *table);
