#include "source/ase_lexer.h"

#include "base/vector.h"
#include "source/ase_number.h"

#include <string.h>

typedef enum Reading {
    READING_SOUND,
    READING_MENDED,   // the record holds a stand-in that needs no report
    READING_STAND_IN, // it holds one that does
    READING_FAILED,
} Reading;

// One line of a list, while it is read.
typedef struct Record {
    const char *at;
    AseFields *fields;
    uint32_t number;
    bool too_large; // an index is
    bool irregular; // other digits in the same places might be read another way
    union {
        float values[3];
        AseNormal normal;
        AseFace face;
    };
} Record;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_name_character(char c) {
    return (unsigned)((c | 0x20) - 'a') < 26 || c == '_' || ase_is_digit(c);
}

static const char *name_end(const char *name) {
    while (is_name_character(*name)) {
        name++;
    }
    return name;
}

static const char *line_end(const char *at) {
    while (!is_line_end(*at)) {
        at++;
    }
    return at;
}

// Exporters do not escape quotes, so a string ends at the first one that ends its statement.
static const char *string_end(const char *quote) {
    const char *at = quote + 1;
    for (; !is_line_end(*at) && (at[0] || at[1]); at++) {
        if (*at == '"' && ase_ends_value(*ase_skip_blanks(at + 1))) {
            return at + 1;
        }
    }
    return at;
}

// The next tag, brace, zero byte or line end that is not in a string.
static const char *values_end(const char *at) {
    static const bool stops[256] = {[0] = 1, ['\n'] = 1, ['\r'] = 1, ['*'] = 1, ['{'] = 1, ['}'] = 1, ['"'] = 1};
    for (;;) {
        while (!stops[(unsigned char)*at]) {
            at++;
        }
        if (*at != '"') {
            return at;
        }
        at = string_end(at);
    }
}

static bool read_index(Record *record, const char **field, uint32_t *value) {
    *field = ase_skip_blanks(record->at);
    const char *end = ase_index(*field, value);
    // MAXScript keeps a face's corners as floats, and prints them so.
    if (end && end[0] == '.' && end[1] == '0') {
        end += 1 + strspn(end + 1, "0");
        record->irregular = true;
    }
    if (!end || !(ase_ends_value(*end) || *end == ':')) {
        return false;
    }
    record->at = end;
    record->too_large = *value >= ASE_INDEX_LIMIT;
    return !record->too_large;
}

static Reading read_values(Record *record, int count, float stand_in) {
    Reading reading = READING_SOUND;
    for (int i = 0; i < count; i++) {
        record->fields->values[i] = ase_skip_blanks(record->at);
        const char *end = ase_float(record->fields->values[i], &record->values[i]);
        if (!end) {
            return READING_FAILED;
        }
        if (!(fabsf(record->values[i]) <= ASE_MAX_COORDINATE)) {
            record->values[i] = stand_in;
            reading = READING_STAND_IN;
        }
        record->at = end;
    }
    return reading;
}

// A fourth number would mean that one was split in two.
static Reading read_position(Record *record) {
    const bool sound = read_values(record, 3, 0) == READING_SOUND;
    const char next = *ase_skip_blanks(record->at);
    return sound && !ase_is_digit(next) && next != '-' && next != '.' ? READING_SOUND : READING_FAILED;
}

static Reading read_normal(Record *record) {
    record->normal.vertex = record->number;
    if (read_values(record, 3, 0) == READING_SOUND) {
        return READING_SOUND;
    }
    record->normal.direction = (CookVec3){0};
    return READING_MENDED;
}

// Some exporters write -1 for a corner that has no UV or colour.
static Reading read_corners(Record *record) {
    Reading reading = READING_SOUND;
    for (int i = 0; i < 3; i++) {
        record->at = ase_skip_blanks(record->at);
        const bool negative = *record->at == '-';
        record->at += negative;
        if (!read_index(record, &record->fields->values[i], &record->face.positions.index[i])) {
            return READING_FAILED;
        }
        if (negative) {
            record->face.positions.index[i] = COOK_NONE;
            reading = READING_MENDED;
        }
    }
    return reading;
}

// Steps over a label such as "A:".
static bool skip_label(Record *record, char letter) {
    const char *at = ase_skip_blanks(record->at);
    if ((*at | 0x20) != letter || *ase_skip_blanks(at + 1) != ':') {
        return false;
    }
    record->at = ase_skip_blanks(at + 1) + 1;
    return true;
}

static Reading read_face(Record *record, const AseTagTable *tags) {
    AseFields *fields = record->fields;
    for (int i = 0; i < 3; i++) {
        skip_label(record, (char)('a' + i));
        if (!read_index(record, &fields->values[i], &record->face.positions.index[i])) {
            return READING_FAILED;
        }
    }
    if (skip_label(record, 'd')) {
        return READING_FAILED;
    }
    Reading reading = READING_SOUND;
    for (record->at = values_end(record->at); *record->at == '*'; record->at = values_end(record->at)) {
        const char *end = name_end(record->at + 1);
        const AseTag tag = ase_tag_find(tags, record->at + 1, (size_t)(end - record->at - 1));
        if (tag == ASE_TAG_MESH_SMOOTHING) {
            fields->groups = ase_skip_blanks(end);
            ase_groups(fields->groups, &record->face.smoothing);
        } else if (tag == ASE_TAG_MESH_MTLID) {
            const char *id = ase_skip_blanks(end);
            fields->material_id = ase_index(id, &record->face.material_id) ? id : fields->material_id;
        } else if (tag == ASE_TAG_UNKNOWN) {
            record->irregular = true;
        } else {
            break;
        }
        reading = tag != ASE_TAG_UNKNOWN && ase_is_no_index(ase_skip_blanks(end)) ? READING_STAND_IN : reading;
        record->at = end;
    }
    return reading;
}

static Reading read_record(Record *record, AseTag tag, const AseTagTable *tags) {
    if (!read_index(record, &record->fields->number, &record->number)) {
        return READING_FAILED;
    }
    record->at = ase_skip_blanks(record->at);
    record->at += *record->at == ':';
    switch (tag) {
    case ASE_TAG_MESH_VERTEX:
        return read_position(record);
    case ASE_TAG_MESH_TVERT:
        return read_values(record, 2, 0);
    case ASE_TAG_MESH_VERTCOL:
        return read_values(record, 3, 1);
    case ASE_TAG_MESH_VERTEXNORMAL:
        return read_normal(record);
    case ASE_TAG_MESH_FACE:
        return read_face(record, tags);
    case ASE_TAG_MESH_TFACE:
    case ASE_TAG_MESH_CFACE:
        return read_corners(record);
    default:
        return READING_SOUND;
    }
}

// `values` follows a list's tag. Returns the end of the statement.
static const char *lex_record(AseWriter *writer, const AseTagTable *tags, AseTag tag, const char *values,
                              AseFields *fields) {
    fields->plain = false;
    fields->values[0] = fields->values[1] = fields->values[2] = fields->material_id = fields->groups = NULL;
    Record record = {.at = values, .fields = fields, .face = {{{0}}, 0, 0}};
    const Reading reading = read_record(&record, tag, tags);
    const char *end = values_end(record.at);
    if (reading != READING_FAILED) {
        ase_seek_line(writer, tag, record.number);
    }
    if (reading != READING_FAILED && tag != ASE_TAG_MESH_FACENORMAL) {
        memcpy(ase_add_record(writer), &record.face, tag == ASE_TAG_MESH_FACE ? sizeof(AseFace) : sizeof(AseNormal));
    }
    if (reading == READING_SOUND) {
        fields->tag = record.irregular ? ASE_TAG_UNKNOWN : tag;
    } else if (reading != READING_MENDED) {
        values = ase_skip_blanks(values);
        const size_t length = (size_t)(end - values);
        const AseTag failure = record.too_large ? ASE_TOKEN_TOO_LARGE : ASE_TOKEN_UNREADABLE;
        ase_write_token(writer, reading == READING_FAILED ? failure : ASE_TOKEN_STAND_IN, tag, values,
                        length < ASE_QUOTED_BYTES ? length : ASE_QUOTED_BYTES);
    }
    return end;
}

static void write_plain(AseWriter *writer, AseSpan span, AseFields *fields) {
    ase_write_token(writer, span.tag, 0, span.start, (size_t)(span.end - span.start));
    fields->plain &= fields->token_count < ASE_PLAIN_TOKENS;
    if (fields->plain) {
        fields->tokens[fields->token_count++] = span;
    }
}

static const char *lex_statement(AseWriter *writer, const AseTagTable *tags, const char *at, AseFields *fields) {
    if (*at == '{' || *at == '}') {
        write_plain(writer, (AseSpan){*at == '{' ? ASE_TOKEN_OPEN : ASE_TOKEN_CLOSE, at, at}, fields);
        return at + 1;
    }
    if (!*at) {
        const char *end = at + 1;
        while (!*end) {
            end++;
        }
        if (end - at > 1) {
            write_plain(writer, (AseSpan){ASE_TOKEN_ZEROES, at, at}, fields);
        }
        return end;
    }
    if (*at == '<' && strncmp(at, "<<<<<<<", 7) == 0) {
        write_plain(writer, (AseSpan){ASE_TOKEN_CONFLICT, at, at}, fields);
        return line_end(at);
    }
    // The format has no comments, but people who edit a file expect these to be.
    if (*at == '#' || *at == ';' || (at[0] == '/' && at[1] == '/')) {
        return line_end(at);
    }
    if (*at != '*') {
        return values_end(at);
    }
    const char *values = name_end(at + 1);
    const AseTag tag = ase_tag_find(tags, at + 1, (size_t)(values - at - 1));
    if (tag <= ASE_TAG_MESH_FACENORMAL) {
        return lex_record(writer, tags, tag, values, fields);
    }
    fields->names_end = values;
    values = ase_skip_blanks(values);
    const char *end = values_end(values);
    if (tag != ASE_TAG_UNKNOWN) {
        write_plain(writer, (AseSpan){tag, values, end}, fields);
    } else if (end == values) {
        write_plain(writer, (AseSpan){ASE_TOKEN_WORD, end, end}, fields);
    }
    return end;
}

const char *ase_lex_line(AseWriter *writer, const AseTagTable *tags, const char *line, AseFields *fields) {
    fields->tag = ASE_TAG_UNKNOWN;
    fields->plain = true;
    fields->token_count = 0;
    fields->names_end = line;
    const char *at = ase_skip_blanks(line);
    int statements = 0;
    for (; !is_line_end(*at); at = ase_skip_blanks(lex_statement(writer, tags, at, fields))) {
        if (statements++) {
            ase_end_run(writer);
        }
    }
    // A carriage return alone ends a line too, and a file that was converted twice has two before each line feed.
    at += at[0] == '\r' && at[1] == '\r' && at[2] == '\n';
    at += at[0] == '\r' && at[1] == '\n';
    if (statements != 1) {
        fields->tag = ASE_TAG_UNKNOWN;
    }
    if (fields->tag == ASE_TAG_UNKNOWN) {
        ase_end_run(writer);
    }
    writer->line++;
    return at + 1;
}

void ase_lex_lines(AseWriter *writer, const AseTagTable *tags, const char *text, const char *end) {
    AseFields fields;
    while (text < end) {
        text = ase_lex_line(writer, tags, text, &fields);
    }
}
