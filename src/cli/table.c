#include "cli/table.h"

#include "base/decimal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Table table_create(Arena *arena, const char *alignment, const char *headings) {
    arena = arena_create(arena); // takes no lock for each of its many cells
    return (Table){arena, alignment, text_split(arena, headings, "\t")};
}

void table_cell(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_format_list(table->arena, format, arguments);
    va_end(arguments);
    table_text(table, text);
}

void table_text(Table *table, const char *text) {
    LIST_PUSH(table->arena, &table->cells, text_printable(table->arena, text));
}

static void add_decimal(Table *table, bool negative, uint64_t digits, int decimals) {
    char text[DECIMAL_TEXT_SIZE];
    const char *end = decimal_write(text, negative, digits, decimals);
    LIST_PUSH(table->arena, &table->cells, text_slice(table->arena, text, (size_t)(end - text)));
}

void table_count(Table *table, uint64_t count) {
    add_decimal(table, false, count, 0);
}

void table_length(Table *table, float length) {
    const double steps = rint((double)length * 1e4); // the product is exact, so this rounds as printf does
    if (fabs(steps) < 1e18) {
        add_decimal(table, steps < 0, (uint64_t)fabs(steps), 4);
    } else {
        table_cell(table, "%.4f", (double)length);
    }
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

typedef LIST(char) Line;

// Spaces wait until text follows them, so no line ends in any.
static void add_row(Line *line, const Table *table, const char *const *cells, const size_t *widths) {
    size_t spaces = 0;
    for (size_t column = 0; table->alignment[column]; column++) {
        const size_t size = strlen(cells[column]);
        const size_t padding = widths[column] - width_of(cells[column]);
        const bool right = table->alignment[column] == 'r';
        spaces += right ? padding : 0;
        if (size > 0) {
            LIST_RESERVE(table->arena, line, spaces + size);
            memset(LIST_END(line), ' ', spaces);
            memcpy(line->items + line->count + spaces, cells[column], size);
            line->count += (uint32_t)(spaces + size);
            spaces = 0;
        }
        spaces += 2 + (right ? 0 : padding);
    }
    LIST_PUSH(table->arena, line, '\n');
}

void table_print(const Table *table) {
    const size_t columns = strlen(table->alignment);
    size_t *widths = ARENA_ZEROED(table->arena, size_t, columns);
    for (size_t first = 0; first + columns <= table->cells.count; first += columns) {
        for (size_t column = 0; column < columns; column++) {
            const size_t width = width_of(table->cells.items[first + column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    Line line = {ARENA_ARRAY(table->arena, char, 256), 0, 256};
    for (size_t first = 0; first + columns <= table->cells.count; first += columns) {
        line.count = 0;
        add_row(&line, table, table->cells.items + first, widths);
        fwrite(line.items, 1, line.count, stdout);
    }
}

void table_print_section(const Table *table) {
    if (table->cells.count > strlen(table->alignment)) {
        putchar('\n');
        table_print(table);
    }
}
