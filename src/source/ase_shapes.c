#include "source/ase_shapes.h"

#include "base/vector.h"
#include "source/ase_number.h"

#include <string.h>

enum {
    FLOAT_DIGITS = 7,   // any integer of so many digits is exact in a float
    DOUBLE_DIGITS = 15, // and in a double; with the point, these fill the bytes that a gather sees
    MOST_SHAPES = 1024,
    TEXT_FOR_A_SHAPE = 64, // bytes; a small file has no use for a large table
    GROUPS = 3,            // smoothing groups of one face
};

static void forget_shapes(AseShapes *shapes) {
    memset(shapes->slots, 0, sizeof shapes->slots);
    shapes->count = 0;
}

AseShapes *ase_shapes_create(Arena *arena, uint64_t text_size) {
    const uint32_t capacity = min_u32((uint32_t)(text_size / TEXT_FOR_A_SHAPE) + 1, MOST_SHAPES);
    AseShapes *shapes = arena_allocate(arena, 1, sizeof *shapes + capacity * sizeof(AseShape));
    shapes->capacity = capacity;
    forget_shapes(shapes);
    return shapes;
}

// The digits of a number, after its sign.
typedef struct Digits {
    const char *start, *end;
    uint8_t whole, count; // those before the point, and all
} Digits;

static const char *skip_digits(const char *text) {
    while (ase_is_digit(*text)) {
        text++;
    }
    return text;
}

// A NULL `text` has no digits, and so gives zero.
static Digits find_digits(const char *line, const char *text, bool is_float) {
    if (!text) {
        return (Digits){line, line, 0, 0};
    }
    const char *start = text + (*text == '-' || *text == '+');
    const char *point = skip_digits(start);
    const bool has_point = is_float && (*point == '.' || *point == ',');
    const char *end = has_point ? skip_digits(point + 1) : point;
    return (Digits){start, end, (uint8_t)(point - start), (uint8_t)(end - start - has_point)};
}

// Has number `index` of the gather take the eight digits that come before the last `skipped`.
static void take_digits(AseGather *how, int index, const char *line, Digits digits, int skipped) {
    how->starts[index] = (uint8_t)(digits.start - line);
    int8_t digit = (int8_t)(digits.count - skipped - ASE_GATHERED_DIGITS);
    for (int place = 0; place < ASE_GATHERED_DIGITS; place++, digit++) {
        how->places[index][place] = (int8_t)(digit + (digit >= (int8_t)digits.whole));
    }
}

// These return false for a line whose numbers are not of a form that a gather reads.

static bool learn_numbers(AseShape *shape, const char *line, const AseFields *fields) {
    shape->wide = false;
    for (int i = 0; i < 4; i++) {
        const char *text = i < 3 ? fields->values[i] : fields->number;
        const bool is_float = text && i < 3 && fields->tag <= ASE_TAG_MESH_VERTEXNORMAL;
        const Digits digits = find_digits(line, text, is_float);
        if (is_float ? digits.count > DOUBLE_DIGITS || !ase_ends_value(*digits.end)
                     : digits.count > ASE_GATHERED_DIGITS) {
            return false;
        }
        take_digits(&shape->numbers, i, line, digits, 0);
        take_digits(&shape->more, i, line, digits, ASE_GATHERED_DIGITS);
        const double scale = ase_powers_of_ten[digits.count - digits.whole];
        shape->divisors[i] = text && *text == '-' ? -scale : scale;
        shape->short_divisors[i] = (float)shape->divisors[i];
        shape->wide |= digits.count > FLOAT_DIGITS;
    }
    return true;
}

static bool learn_face_details(AseShape *shape, const char *line, const AseFields *fields) {
    const char *group = fields->groups && ase_is_digit(*fields->groups) ? fields->groups : NULL;
    for (int i = 0; i <= GROUPS; i++) {
        const Digits digits = find_digits(line, i < GROUPS ? group : fields->material_id, false);
        if (digits.count > ASE_GATHERED_DIGITS) {
            return false;
        }
        take_digits(&shape->more, i, line, digits, 0);
        if (group && i < GROUPS) {
            group = ase_skip_blanks(digits.end + (*digits.end == ','));
            group = ase_is_digit(*group) ? group : NULL;
        }
    }
    return !group;
}

static void learn_script(AseShape *shape, const char *line, const AseFields *fields) {
    shape->script.count = (uint8_t)fields->token_count;
    for (int i = 0; i < fields->token_count; i++) {
        const AseSpan *span = &fields->tokens[i];
        shape->script.tokens[i].tag = (uint8_t)span->tag;
        shape->script.tokens[i].start = (uint8_t)(span->start - line);
        shape->script.tokens[i].length = (uint8_t)(span->end - span->start);
    }
}

// A digit after the first `fixed` bytes stands for any digit, and what follows the line stands for anything.
static void learn_half(AsePattern *restrict pattern, const char *restrict line, uint8_t first, uint8_t fixed,
                       uint8_t length) {
    uint8_t place = first;
    for (size_t i = 0; i < ASE_HALF; i++, place++) {
        const uint8_t byte = (uint8_t)line[first + i];
        const uint8_t any_digit = ((uint8_t)(byte - '0') < 10 ? UINT8_MAX : 0) & (place >= fixed ? UINT8_MAX : 0);
        pattern->low[i] = any_digit ? '0' : byte;
        pattern->range[i] = (place >= length ? UINT8_MAX : 0) | (any_digit & 9);
    }
}

static bool learn_fields(AseShape *shape, const char *line, const AseFields *fields) {
    if (fields->plain) {
        learn_script(shape, line, fields);
        return true;
    }
    return fields->tag != ASE_TAG_UNKNOWN && learn_numbers(shape, line, fields) &&
           (fields->tag != ASE_TAG_MESH_FACE || learn_face_details(shape, line, fields));
}

void ase_shapes_learn(AseShapes *shapes, const AseLine *line, const AseFields *fields) {
    if (shapes->count == shapes->capacity) {
        forget_shapes(shapes);
    }
    AseShape *shape = &shapes->shapes[shapes->count];
    if (line->length > ASE_LONGEST_SHAPE || !learn_fields(shape, line->text, fields)) {
        return;
    }
    shape->tag = fields->tag;
    shape->length = (uint8_t)line->length;
    for (uint8_t first = 0; first < shape->length; first += ASE_HALF) {
        learn_half(&shape->halves[first / ASE_HALF], line->text, first, (uint8_t)(fields->names_end - line->text),
                   shape->length);
    }
    const AseShape **slot = &shapes->slots[line->hash];
    for (int probe = 1; probe < ASE_PROBES && *slot; probe++) {
        slot++;
    }
    *slot = shape;
    shapes->count++;
}
