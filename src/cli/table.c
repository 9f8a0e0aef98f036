#include "cli/table.h"

#include <stdio.h>
#include <string.h>

Table table_create(Arena *arena, const char *alignment, const char *headings) {
    return (Table){arena, alignment, text_split(arena, headings, "\t")};
}

void table_cell(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_format_list(table->arena, format, arguments);
    va_end(arguments);
    LIST_PUSH(table->arena, &table->cells, text_printable(table->arena, text));
}

void table_skip(Table *table, uint32_t cells) {
    for (uint32_t i = 0; i < cells; i++) {
        LIST_PUSH(table->arena, &table->cells, "");
    }
}

// Columns on a terminal. The lead bytes E3 to ED span the Chinese, Japanese and Korean scripts, which take two.
static size_t width_of(const char *text) {
    size_t width = 0;
    for (const uint8_t *byte = (const uint8_t *)text; *byte; byte++) {
        width += (size_t)((*byte & 0xC0) != 0x80) + (*byte >= 0xE3 && *byte <= 0xED);
    }
    return width;
}

void table_print(const Table *table) {
    const size_t columns = strlen(table->alignment);
    size_t *widths = ARENA_ZEROED(table->arena, size_t, columns);
    for (uint32_t i = 0; i < table->cells.count; i++) {
        const size_t width = width_of(table->cells.items[i]);
        widths[i % columns] = width > widths[i % columns] ? width : widths[i % columns];
    }
    // Spaces wait until text follows them, so no line ends in any.
    size_t spaces = 0;
    for (uint32_t i = 0; i < table->cells.count; i++) {
        const char *cell = table->cells.items[i];
        const size_t column = i % columns;
        const size_t padding = widths[column] - width_of(cell);
        const bool right = table->alignment[column] == 'r';
        spaces += right ? padding : 0;
        if (*cell) {
            printf("%*s%s", (int)spaces, "", cell);
            spaces = 0;
        }
        spaces += 2 + (right ? 0 : padding);
        if (column == columns - 1) {
            putchar('\n');
            spaces = 0;
        }
    }
}
