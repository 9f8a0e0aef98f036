#include "source/ase_shapes.h"

#include "source/ase_number.h"

#include <string.h>

#if CPU_HAS_X86_PATHS

#include <immintrin.h>

enum {
    HALF = 64, // a line is matched in one or two pieces of this size
    LANE = 16, // bytes that hold one number
    FLOAT_DIGITS = 15,
    INDEX_DIGITS = 8,
    GROUPS = 3, // smoothing groups of one face
    SLOT_BITS = 12,
    PROBES = 4,
    SHAPE_LIMIT = 1024,
};

// How to pull four numbers out of a line: where each starts, and the shuffle that right-aligns its digits.
typedef struct Gather {
    uint8_t shuffles[4][LANE]; // in the order 0, 2, 1, 3
} Gather;

// A byte fits when it is at most `range` above `low`.
typedef struct Pattern {
    uint8_t low[HALF], range[HALF];
} Pattern;

// What a short line needs comes first, in four cache lines.
typedef struct Shape {
    _Alignas(64) Pattern first_half;
    Gather values; // three values and the record's number
    double divisors[4];
    uint8_t starts[8];
    AseTag tag;
    _Alignas(64) Pattern second_half;
    Gather face; // the groups and the material id
} Shape;

struct AseShapes {
    uint16_t slots[(1 << SLOT_BITS) + PROBES]; // 0, or one more than the index of a shape
    uint32_t count;
    Shape shapes[SHAPE_LIMIT];
};

static void forget_shapes(AseShapes *shapes) {
    memset(shapes->slots, 0, sizeof shapes->slots);
    shapes->count = 0;
}

AseShapes *ase_shapes_create(Arena *arena, Cpu cpu) {
    if (cpu < CPU_AVX2) {
        return NULL;
    }
    AseShapes *shapes = ARENA_ARRAY(arena, AseShapes, 1);
    forget_shapes(shapes);
    return shapes;
}

TARGET_AVX2 static inline __m256i load(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

TARGET_AVX2 static inline uint64_t mask_of(__m256i low, __m256i high) {
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

TARGET_AVX2 static inline uint64_t bytes_equal(const char *text, char c) {
    const __m256i wanted = _mm256_set1_epi8(c);
    return mask_of(_mm256_cmpeq_epi8(load(text), wanted), _mm256_cmpeq_epi8(load(text + 32), wanted));
}

// Mixes where the words and the minus signs are, up to the first line end.
TARGET_AVX2 static inline uint64_t outline(const char *text, uint64_t line_ends) {
    const __m256i point = _mm256_set1_epi8('.');
    const uint64_t words = mask_of(_mm256_cmpgt_epi8(load(text), point), _mm256_cmpgt_epi8(load(text + 32), point));
    const uint64_t inside = line_ends ^ (line_ends - 1);
    const uint64_t mixed = ((words | line_ends) & inside) + 5 * (bytes_equal(text, '-') & inside);
    return (mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15U;
}

TARGET_AVX2 static inline bool fits(const Pattern *pattern, const char *text) {
    const __m256i low = _mm256_subs_epu8(_mm256_sub_epi8(load(text), load(pattern->low)), load(pattern->range));
    const __m256i high =
        _mm256_subs_epu8(_mm256_sub_epi8(load(text + 32), load(pattern->low + 32)), load(pattern->range + 32));
    const __m256i excess = _mm256_or_si256(low, high);
    return _mm256_testz_si256(excess, excess);
}

TARGET_AVX2 static inline __m256i fours_of_digits(const char *a, const char *b, const uint8_t *shuffles) {
    const __m256i text = _mm256_loadu2_m128i((const __m128i *)b, (const __m128i *)a);
    const __m256i digits = _mm256_and_si256(_mm256_shuffle_epi8(text, load(shuffles)), _mm256_set1_epi8(0x0F));
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 | 1 << 8)),
                             _mm256_set1_epi32(100 | 1 << 16));
}

// The last eight digits of each number in the low half, and the digits before those in the high half.
TARGET_AVX2 static inline __m256i gather(const Gather *how, const uint8_t *starts, const char *line) {
    const __m256i even = fours_of_digits(line + starts[0], line + starts[2], how->shuffles[0]);
    const __m256i odd = fours_of_digits(line + starts[1], line + starts[3], how->shuffles[2]);
    const __m256i eights = _mm256_madd_epi16(_mm256_packus_epi32(even, odd), _mm256_set1_epi32(10000 | 1 << 16));
    return _mm256_permutevar8x32_epi32(eights, _mm256_setr_epi32(1, 3, 5, 7, 0, 2, 4, 6));
}

// The same exact integer and single division as in ase_float. The divisor carries the sign.
TARGET_AVX2 static inline __m128 to_floats(__m256i numbers, const double *divisors) {
    const __m256d low = _mm256_cvtepi32_pd(_mm256_castsi256_si128(numbers));
    const __m256d high = _mm256_cvtepi32_pd(_mm256_extracti128_si256(numbers, 1));
    const __m256d whole = _mm256_add_pd(_mm256_mul_pd(high, _mm256_set1_pd(1e8)), low);
    return _mm256_cvtpd_ps(_mm256_div_pd(whole, _mm256_loadu_pd(divisors)));
}

TARGET_AVX2 static inline void convert(AseWriter *writer, const Shape *shape, const char *line) {
    const __m256i numbers = gather(&shape->values, shape->starts, line);
    const __m128i integers = _mm256_castsi256_si128(numbers);
    const uint32_t number = (uint32_t)_mm_extract_epi32(integers, 3);
    const AseTag tag = shape->tag;
    if (tag == ASE_TAG_MESH_VERTEXNORMAL) {
        const __m128 normal = _mm_blend_ps(to_floats(numbers, shape->divisors), _mm_castsi128_ps(integers), 8);
        _mm_storeu_ps(ase_add_record(writer, tag, ase_next_corner(writer)), normal);
    } else if (tag == ASE_TAG_MESH_FACENORMAL) {
        ase_seek_record(writer, ASE_TAG_MESH_VERTEXNORMAL, 3 * number);
    } else if (tag < ASE_TAG_MESH_VERTEXNORMAL) {
        _mm_storeu_ps(ase_add_record(writer, tag, number), to_floats(numbers, shape->divisors));
    } else if (tag != ASE_TAG_MESH_FACE) {
        _mm_storeu_si128(ase_add_record(writer, tag, number), integers);
    } else {
        uint32_t more[4];
        _mm_storeu_si128((__m128i *)more, _mm256_castsi256_si128(gather(&shape->face, shape->starts + 4, line)));
        AseFace *face = ase_add_record(writer, tag, number);
        _mm_storeu_si128((__m128i *)face, integers);
        face->smoothing = ase_group_bit(more[0]) | ase_group_bit(more[1]) | ase_group_bit(more[2]);
        face->material_id = more[3];
    }
    writer->line++;
}

// Sets up one of the shape's eight numbers, which is zero when `text` is NULL. Returns the number's end, or NULL when
// it is not of a form that `gather` reads.
static const char *learn_number(Shape *shape, int index, const char *line, const char *text, bool is_float) {
    uint8_t *shuffle = (index < 4 ? &shape->values : &shape->face)->shuffles[(index & 1) * 2 + (index >> 1 & 1)];
    memset(shuffle, 0x80, LANE);
    shape->starts[index] = 0;
    if (!text) {
        return line;
    }
    double divisor = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    uint8_t places[LANE];
    int count = 0;
    int length = 0;
    for (bool in_fraction = false; length < LANE; length++) {
        if (ase_is_digit(text[length])) {
            places[count++] = (uint8_t)length;
            divisor *= in_fraction ? 10 : 1;
        } else if (is_float && (text[length] == '.' || text[length] == ',')) {
            in_fraction = true;
        } else {
            break;
        }
    }
    if (is_float ? count > FLOAT_DIGITS || !ase_ends_value(text[length]) : count > INDEX_DIGITS) {
        return NULL;
    }
    memcpy(shuffle + LANE - count, places, (size_t)count);
    shape->starts[index] = (uint8_t)(text - line);
    if (is_float) {
        shape->divisors[index] = divisor;
    }
    return text + length;
}

static bool learn_face(Shape *shape, const char *line, const AseFields *fields) {
    const char *group = fields->groups;
    for (int i = 0; i < GROUPS; i++) {
        group = group && ase_is_digit(*group) ? group : NULL;
        const char *end = learn_number(shape, 4 + i, line, group, false);
        if (!end) {
            return false;
        }
        group = group ? ase_skip_blanks(end + (*end == ',')) : NULL;
    }
    return !(group && ase_is_digit(*group)) && learn_number(shape, 4 + GROUPS, line, fields->material_id, false);
}

// A digit stands for any digit, and what follows the line stands for anything.
TARGET_AVX2 static void learn_pattern(Pattern *pattern, const char *text, int length) {
    for (int at = 0; at < HALF; at += 32) {
        const __m256i bytes = load(text + at);
        const __m256i digit =
            _mm256_cmpgt_epi8(_mm256_set1_epi8(-128 + 10), _mm256_add_epi8(bytes, _mm256_set1_epi8(128 - '0')));
        const __m256i places =
            _mm256_setr_epi64x(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110, 0x1F1E1D1C1B1A1918);
        const __m256i past = _mm256_cmpgt_epi8(places, _mm256_set1_epi8((char)(length - 1 - at)));
        _mm256_storeu_si256((__m256i *)(pattern->low + at), _mm256_blendv_epi8(bytes, _mm256_set1_epi8('0'), digit));
        _mm256_storeu_si256((__m256i *)(pattern->range + at),
                            _mm256_or_si256(past, _mm256_and_si256(digit, _mm256_set1_epi8(9))));
    }
}

// Adds the shape of a line that the lexer has read, at or soon after `slot`.
TARGET_AVX2 static void learn(AseShapes *shapes, size_t slot, const char *line, int length, const AseFields *fields) {
    if (shapes->count == SHAPE_LIMIT) {
        forget_shapes(shapes);
    }
    Shape *shape = &shapes->shapes[shapes->count];
    for (int i = 0; i < 4; i++) {
        shape->divisors[i] = 1;
        const bool is_float = i < 3 && fields->tag <= ASE_TAG_MESH_VERTEXNORMAL;
        if (!learn_number(shape, i, line, i < 3 ? fields->values[i] : fields->number, is_float)) {
            return;
        }
    }
    if (fields->tag == ASE_TAG_MESH_FACE && !learn_face(shape, line, fields)) {
        return;
    }
    shape->tag = fields->tag;
    learn_pattern(&shape->first_half, line, length);
    if (length > HALF) {
        learn_pattern(&shape->second_half, line + HALF, length - HALF);
    }
    for (int probe = 1; probe < PROBES && shapes->slots[slot]; probe++) {
        slot++;
    }
    shapes->slots[slot] = (uint16_t)++shapes->count;
}

TARGET_AVX2 static inline const Shape *find_shape(const AseShapes *shapes, size_t slot, const char *line,
                                                  bool is_long) {
    for (size_t last = slot + PROBES; slot < last && shapes->slots[slot]; slot++) {
        const Shape *shape = &shapes->shapes[shapes->slots[slot] - 1];
        if (fits(&shape->first_half, line) && (!is_long || fits(&shape->second_half, line + HALF))) {
            return shape;
        }
    }
    return NULL;
}

TARGET_AVX2 static void lex_by_shape(AseWriter *writer, const AseTagTable *tags, AseShapes *shapes, const char *line,
                                     const char *end) {
    while (line < end) {
        const uint64_t ends = bytes_equal(line, '\n');
        uint64_t hash = outline(line, ends);
        size_t length = _tzcnt_u64(ends) + 1;
        if (!ends) {
            const uint64_t later_ends = bytes_equal(line + HALF, '\n');
            hash += 3 * outline(line + HALF, later_ends);
            length += _tzcnt_u64(later_ends);
        }
        const size_t slot = hash >> (64 - SLOT_BITS);
        const Shape *shape = find_shape(shapes, slot, line, !ends);
        if (shape) {
            convert(writer, shape, line);
            line += length;
            continue;
        }
        AseFields fields;
        const char *next = ase_lex_line(writer, tags, line, &fields);
        if (fields.tag != ASE_TAG_UNKNOWN && next == line + length && length <= 2 * HALF) {
            learn(shapes, slot, line, (int)length, &fields);
        }
        line = next;
    }
}

#else

AseShapes *ase_shapes_create(Arena *arena, Cpu cpu) {
    (void)arena;
    (void)cpu;
    return NULL;
}

#endif

void ase_lex_lines(AseWriter *writer, const AseTagTable *tags, AseShapes *shapes, const char *text, const char *end) {
#if CPU_HAS_X86_PATHS
    if (shapes) {
        lex_by_shape(writer, tags, shapes, text, end);
        return;
    }
#else
    (void)shapes;
#endif
    AseFields fields;
    while (text < end) {
        text = ase_lex_line(writer, tags, text, &fields);
    }
}
