// Reads the numbers and strings that follow a tag.
#include "source/ase_parser.h"

#include "source/ase_number.h"

#include <math.h>
#include <string.h>

enum {
    MOST_FLOATS = 16
};

const char *ase_subject(const AseParser *parser) {
    for (const AseBlock *block = &parser->blocks[parser->depth]; block != parser->blocks; block--) {
        if (block->scope == ASE_IN_OBJECT) {
            return parser->text.items + parser->nodes.items[block->index].name;
        }
        if (block->scope == ASE_IN_MATERIAL) {
            return parser->text.items + block->material.name;
        }
    }
    return "";
}

bool ase_has_room(AseParser *parser, size_t count, uint32_t limit, const char *what) {
    if (count < limit) {
        return true;
    }
    report(parser->diagnostics, CODE_LIMIT_EXCEEDED, (Place){parser->path, parser->line}, what,
           "the file has more than %u %s, which is the limit; simplify or split it", limit, what);
    parser->failed = parser->stopped = true;
    return false;
}

void ase_report_not_cooked(AseParser *parser, const char *what, const char *advice) {
    report(parser->diagnostics, CODE_NOT_COOKED, (Place){parser->path, parser->line}, what,
           "the %s of '%s' is not cooked; %s", what, ase_subject(parser), advice);
}

int ase_read_some_floats(const AseParser *parser, float *numbers, int most) {
    const char *at = parser->values;
    for (int i = 0; i < most; i++) {
        float number;
        at = ase_float(ase_skip_blanks(at), &number);
        if (!at || !(fabsf(number) <= ASE_MAX_COORDINATE)) {
            return i;
        }
        numbers[i] = number;
    }
    return most;
}

static void report_ignored(AseParser *parser, const char *wanted) {
    const char *subject = ase_subject(parser);
    report(parser->diagnostics, CODE_ASE_VALUE, (Place){parser->path, parser->line}, subject,
           "*%s%s%s%s needs %s but has '%s', so it is ignored; correct it", ase_tag_info[parser->tag].name,
           subject[0] ? " of '" : "", subject, subject[0] ? "'" : "", wanted, ase_quote_values(parser).text);
}

bool ase_read_floats(AseParser *parser, float *numbers, int count) {
    float read[MOST_FLOATS];
    if (ase_read_some_floats(parser, read, count) == count) {
        memcpy(numbers, read, (size_t)count * sizeof *numbers);
        return true;
    }
    report_ignored(parser, text_format(parser->scratch, "%d finite number%s", count, count == 1 ? "" : "s"));
    return false;
}

void ase_check_index(AseParser *parser) {
    if (ase_is_no_index(parser->values)) {
        report_ignored(parser, "a whole number");
    }
}

AseQuote ase_quote_values(const AseParser *parser) {
    AseQuote quote = {{0}};
    for (size_t at = 0; at < ASE_QUOTED_BYTES && parser->values[at]; at++) {
        quote.text[at] = parser->values[at] == '\t' ? ' ' : parser->values[at];
    }
    return quote;
}

uint32_t ase_read_index(const AseParser *parser) {
    uint32_t index;
    return ase_index(parser->values, &index) ? index : COOK_NONE;
}

uint32_t ase_read_count(const AseParser *parser) {
    const uint32_t count = ase_read_index(parser);
    return count == COOK_NONE ? 0 : count;
}

Bytes ase_read_string(const AseParser *parser) {
    const char *start = strchr(parser->values, '"');
    const char *end = start ? strrchr(start, '"') : NULL;
    if (start == end) {
        start = start ? start + 1 : parser->values;
        end = start + strlen(start);
        while (end > start && (unsigned char)end[-1] <= ' ') {
            end--;
        }
    } else {
        start++;
    }
    return (Bytes){(const uint8_t *)start, (size_t)(end - start)};
}

bool ase_string_is(const AseParser *parser, const char *word) {
    const Bytes string = ase_read_string(parser);
    if (string.size != strlen(word)) {
        return false;
    }
    return text_equal_nocase(text_slice(parser->scratch, (const char *)string.data, string.size), word);
}

AseText ase_add_text(AseParser *parser, Bytes utf8) {
    if (!utf8.size) {
        return 0;
    }
    const AseText text = parser->text.count;
    LIST_RESERVE(parser->scratch, &parser->text, utf8.size + 1);
    memcpy(parser->text.items + text, utf8.data, utf8.size);
    parser->text.items[text + utf8.size] = '\0';
    parser->text.count += (uint32_t)utf8.size + 1;
    return text;
}

AseText ase_read_text(AseParser *parser) {
    Bytes string = ase_read_string(parser);
    if (string.size && !ase_has_room(parser, string.size - 1, ASE_MAX_NAME_BYTES, "bytes in one name or path")) {
        return 0;
    }
    string = text_as_utf8(parser->scratch, string, parser->code_page);
    if (!string.data) {
        report(parser->diagnostics, CODE_USAGE, (Place){parser->path, parser->line}, parser->code_page,
               "this name needs the code page '%s', which is unknown; name one such as CP1252, CP949 or CP932",
               parser->code_page);
        parser->failed = parser->stopped = true;
        return 0;
    }
    return ase_add_text(parser, string);
}
