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

// Each adds the next cell. Users' text is made safe for a terminal; table_text does not copy it.
__attribute__((format(PRINTF_STYLE, 2, 3))) void table_cell(Table *table, const char *format, ...);
void table_text(Table *table, const char *text);
void table_count(Table *table, uint64_t count);
void table_length(Table *table, float length); // with four decimals

void table_skip(Table *table, uint32_t cells);

void table_print(const Table *table);

// After a blank line, unless it has only its headings.
void table_print_section(const Table *table);
