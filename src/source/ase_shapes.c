#include "source/ase_shapes.h"

#include "source/ase_number.h"

#include <string.h>

#if CPU_HAS_X86_PATHS

#include <immintrin.h>

enum {
    HALF = 64,         // a line is matched in one or two parts of this size
    NUMBER_BYTES = 16, // the longest number, without its sign
    DIGITS = 8,        // that one gather takes from each number
    FLOAT_DIGITS = 7,  // any integer of so many digits is exact in a float
    DOUBLE_DIGITS = 15,
    GROUPS = 3, // smoothing groups of one face
    SLOT_BITS = 12,
    PROBES = 4,
    SHAPE_LIMIT = 1024,
    PIECE = 4096, // bytes that go through each step together, so that no step waits for the one before
};

// How to pull four integers out of a line: where each starts, and where its digits are from there.
typedef struct Gather {
    uint8_t places[4][DIGITS]; // right-aligned; 0x80 gives a zero
    uint8_t starts[4];
} Gather;

// A byte fits when it is at most `range` above `low`.
typedef struct Pattern {
    uint8_t low[HALF], range[HALF];
} Pattern;

// The tokens of a plain line, with where their text is in it.
typedef struct Script {
    uint8_t count;
    struct {
        uint8_t tag, start, length;
    } tokens[ASE_PLAIN_TOKENS];
} Script;

// Most lines need only the first half and the cache line that starts with `numbers`.
typedef struct Shape {
    _Alignas(64) Pattern first_half;
    Pattern second_half;
    Gather numbers;          // the last digits of three values, and the record's number
    AseTag tag;              // ASE_TAG_UNKNOWN for a plain line
    bool wide;               // its values are worked out in doubles
    float short_divisors[4]; // a power of ten, with the value's sign
    union {
        Gather more; // the earlier digits of wide values; or a face's groups and material id
        Script script;
    };
    double divisors[4];
} Shape;

struct AseShapes {
    uint16_t slots[(1 << SLOT_BITS) + PROBES]; // 0, or one more than the index of a shape
    uint32_t count;
    Shape shapes[SHAPE_LIMIT];
};

// The whole lines of a piece of text.
typedef struct Lines {
    const char *text;
    size_t count;
    uint32_t starts[PIECE + 4]; // one more than there are lines
    uint16_t slots[PIECE];      // where to look for each one's shape
} Lines;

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

TARGET_AVX2 static inline uint64_t bytes_equal(const char *text, char c) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(text), _mm256_set1_epi8(c)));
}

// Digits and letters, but not blanks, signs or points.
TARGET_AVX2 static inline uint64_t word_bytes(const char *text) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(load(text), _mm256_set1_epi8('.')));
}

// Finds the lines that end within `size` bytes.
TARGET_AVX2 static void split_lines(Lines *lines, const char *text, size_t size) {
    uint32_t *next = lines->starts + 1;
    for (uint32_t at = 1; at <= size; at += 64) {
        uint64_t feeds = bytes_equal(text + at - 1, '\n') | bytes_equal(text + at + 31, '\n') << 32;
        uint32_t *out = next;
        next += _mm_popcnt_u64(feeds);
        // Writing two whether or not there are so many saves a branch that could not be predicted.
        do {
            for (int i = 0; i < 2; i++, feeds = _blsr_u64(feeds)) {
                *out++ = at + (uint32_t)_tzcnt_u64(feeds);
            }
        } while (feeds);
    }
    lines->text = text;
    lines->starts[0] = 0;
    while (next[-1] > size) {
        next--;
    }
    lines->count = (size_t)(next - lines->starts) - 1;
}

// Hashes each line's length, and where the words and signs are in its last 32 bytes and in the 32 after a list's tag.
// For a short line those take in the end of the line before, which only means that its shape is learned a few times.
TARGET_AVX2 static void hash_lines(Lines *lines) {
    const char *start = lines->text;
    for (size_t line = 0; line < lines->count; line++) {
        const char *end = lines->text + lines->starts[line + 1];
        const char *last = end - 32;
        const char *middle = start + 16 < last ? start + 16 : last;
        const uint64_t key =
            word_bytes(last) + 5 * bytes_equal(last, '-') + (word_bytes(middle) << 19) + (uint64_t)(end - start);
        lines->slots[line] = (uint16_t)(key * 0x9E3779B97F4A7C15U >> (64 - SLOT_BITS));
        start = end;
    }
}

TARGET_AVX2 static inline bool fits(const Pattern *pattern, const char *text) {
    const __m256i low = _mm256_subs_epu8(_mm256_sub_epi8(load(text), load(pattern->low)), load(pattern->range));
    const __m256i high =
        _mm256_subs_epu8(_mm256_sub_epi8(load(text + 32), load(pattern->low + 32)), load(pattern->range + 32));
    const __m256i excess = _mm256_or_si256(low, high);
    return _mm256_testz_si256(excess, excess);
}

TARGET_AVX2 static inline const Shape *find_shape(const AseShapes *shapes, const Lines *lines, size_t index) {
    const char *line = lines->text + lines->starts[index];
    const bool is_long = lines->starts[index + 1] - lines->starts[index] > HALF;
    const uint16_t *slot = &shapes->slots[lines->slots[index]];
    for (int probe = 0; probe < PROBES && slot[probe]; probe++) {
        const Shape *shape = &shapes->shapes[(size_t)slot[probe] - 1];
        if (__builtin_expect(fits(&shape->first_half, line) && (!is_long || fits(&shape->second_half, line + HALF)),
                             1)) {
            return shape;
        }
    }
    return NULL;
}

TARGET_AVX2 static inline __m256i load_pair(const char *low, const char *high) {
    return _mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low);
}

TARGET_AVX2 static inline __m128i gather(const Gather *how, const char *line) {
    const __m256i places = load(how->places);
    const __m256i even = _mm256_shuffle_epi8(load_pair(line + how->starts[0], line + how->starts[2]), places);
    const __m256i odd = _mm256_shuffle_epi8(load_pair(line + how->starts[1], line + how->starts[3]), places);
    const __m256i digits = _mm256_and_si256(_mm256_blend_epi32(even, odd, 0xCC), _mm256_set1_epi8(0x0F));
    const __m256i twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 | 1 << 8));
    const __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(100 | 1 << 16));
    const __m128i packed = _mm_packus_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256(fours, 1));
    return _mm_madd_epi16(packed, _mm_set1_epi32(10000 | 1 << 16));
}

// The same exact integer and single division as in ase_float. Dividing floats gives what dividing doubles and then
// rounding does, as a double has over twice the digits (Figueroa, "When is double rounding innocuous?", 1995).
TARGET_AVX2 static inline __m128i to_floats(const Shape *shape, const char *line, __m128i numbers) {
    if (!shape->wide) {
        return _mm_castps_si128(_mm_div_ps(_mm_cvtepi32_ps(numbers), _mm_loadu_ps(shape->short_divisors)));
    }
    const __m256d high = _mm256_mul_pd(_mm256_cvtepi32_pd(gather(&shape->more, line)), _mm256_set1_pd(1e8));
    const __m256d whole = _mm256_add_pd(high, _mm256_cvtepi32_pd(numbers));
    return _mm_castps_si128(_mm256_cvtpd_ps(_mm256_div_pd(whole, _mm256_loadu_pd(shape->divisors))));
}

// Writes the last two words of an AseFace.
TARGET_AVX2 static inline void store_face_details(AseFace *face, const Shape *shape, const char *line) {
    const __m128i more = gather(&shape->more, line);
    const __m128i one = _mm_set1_epi32(1);
    const __m128i shifts = _mm_and_si128(_mm_sub_epi32(more, one), _mm_set1_epi32(31));
    const __m128i bits = _mm_sllv_epi32(_mm_min_epu32(more, one), shifts); // ase_group_bit of each
    const __m128i all = _mm_or_si128(bits, _mm_or_si128(_mm_srli_si128(bits, 4), _mm_srli_si128(bits, 8)));
    face->smoothing = (uint32_t)_mm_cvtsi128_si32(all);
    face->material_id = (uint32_t)_mm_extract_epi32(more, 3);
}

// Adds lines to the open run, from `index` until one has an unknown shape or belongs elsewhere. Returns that one.
// It calls nothing, so that its constants stay in registers.
TARGET_AVX2 __attribute__((noinline)) static size_t extend_run(AseWriter *writer, const AseShapes *shapes,
                                                               const Lines *lines, size_t index) {
    const AseTag tag = writer->run_tag;
    const size_t size = ase_record_size(tag);
    const uint8_t *limit = writer->limit;
    uint8_t *out = writer->out;
    uint32_t next = writer->number;
    const size_t first = index;
    for (const size_t count = lines->count; index < count && out < limit; index++) {
        const Shape *shape = find_shape(shapes, lines, index);
        if (!shape) {
            break;
        }
        const char *line = lines->text + lines->starts[index];
        const __m128i numbers = gather(&shape->numbers, line);
        const uint32_t number = (uint32_t)_mm_extract_epi32(numbers, 3);
        if (tag == ASE_TAG_MESH_VERTEXNORMAL && shape->tag == tag) {
            _mm_storeu_si128((__m128i *)out, _mm_blend_epi32(to_floats(shape, line, numbers), numbers, 8));
        } else if (tag == ASE_TAG_MESH_VERTEXNORMAL && shape->tag == ASE_TAG_MESH_FACENORMAL) {
            if (out == (uint8_t *)(writer->run + 1)) {
                writer->run->first = next = 3 * number;
            } else if (3 * number != next) {
                break;
            }
            continue;
        } else if (shape->tag != tag || number != next) {
            break;
        } else if (tag < ASE_TAG_MESH_VERTEXNORMAL) {
            _mm_storeu_si128((__m128i *)out, to_floats(shape, line, numbers));
        } else {
            _mm_storeu_si128((__m128i *)out, numbers);
            if (tag == ASE_TAG_MESH_FACE) {
                store_face_details((AseFace *)out, shape, line);
            }
        }
        out += size;
        next++;
    }
    writer->out = out;
    writer->number = next;
    writer->line += (uint32_t)(index - first);
    return index;
}

// The digits of a number, as offsets from `start`.
typedef struct Digits {
    const char *start, *end;
    uint8_t places[NUMBER_BYTES];
    int count;
    double divisor;
} Digits;

// A NULL `text` has no digits, and so gives zero.
static Digits find_digits(const char *line, const char *text, bool is_float) {
    Digits digits = {.start = line, .end = line, .divisor = 1};
    if (!text) {
        return digits;
    }
    digits.divisor = *text == '-' ? -1 : 1;
    digits.start = digits.end = text + (*text == '-' || *text == '+');
    for (bool in_fraction = false; digits.end < digits.start + NUMBER_BYTES; digits.end++) {
        if (ase_is_digit(*digits.end)) {
            digits.places[digits.count++] = (uint8_t)(digits.end - digits.start);
            digits.divisor *= in_fraction ? 10 : 1;
        } else if (is_float && (*digits.end == '.' || *digits.end == ',')) {
            in_fraction = true;
        } else {
            break;
        }
    }
    return digits;
}

// Has number `index` of the gather take the eight digits that come before the last `skipped`.
static void take_digits(Gather *how, int index, const char *line, const Digits *digits, int skipped) {
    how->starts[index] = (uint8_t)(digits->start - line);
    for (int place = 0; place < DIGITS; place++) {
        const int digit = digits->count - skipped - DIGITS + place;
        how->places[index][place] = digit < 0 ? 0x80 : digits->places[digit];
    }
}

// These return false for a line whose numbers are not of a form that a gather reads.

static bool learn_numbers(Shape *shape, const char *line, const AseFields *fields) {
    // Coordinates vary in length from line to line, and to choose for each would cost more than it saves.
    shape->wide = fields->tag != ASE_TAG_MESH_VERTEXNORMAL;
    for (int i = 0; i < 4; i++) {
        const char *text = i < 3 ? fields->values[i] : fields->number;
        const bool is_float = text && i < 3 && fields->tag <= ASE_TAG_MESH_VERTEXNORMAL;
        const Digits digits = find_digits(line, text, is_float);
        if (is_float ? digits.count > DOUBLE_DIGITS || !ase_ends_value(*digits.end) : digits.count > DIGITS) {
            return false;
        }
        take_digits(&shape->numbers, i, line, &digits, 0);
        take_digits(&shape->more, i, line, &digits, DIGITS);
        shape->divisors[i] = digits.divisor;
        shape->short_divisors[i] = (float)digits.divisor;
        shape->wide |= digits.count > FLOAT_DIGITS;
    }
    return true;
}

static bool learn_face_details(Shape *shape, const char *line, const AseFields *fields) {
    const char *group = fields->groups && ase_is_digit(*fields->groups) ? fields->groups : NULL;
    for (int i = 0; i <= GROUPS; i++) {
        const Digits digits = find_digits(line, i < GROUPS ? group : fields->material_id, false);
        if (digits.count > DIGITS) {
            return false;
        }
        take_digits(&shape->more, i, line, &digits, 0);
        if (group && i < GROUPS) {
            group = ase_skip_blanks(digits.end + (*digits.end == ','));
            group = ase_is_digit(*group) ? group : NULL;
        }
    }
    return !group;
}

static void learn_script(Shape *shape, const char *line, const AseFields *fields) {
    shape->numbers = (Gather){0};
    shape->script.count = (uint8_t)fields->token_count;
    for (int i = 0; i < fields->token_count; i++) {
        const AseSpan *span = &fields->tokens[i];
        shape->script.tokens[i].tag = (uint8_t)span->tag;
        shape->script.tokens[i].start = (uint8_t)(span->start - line);
        shape->script.tokens[i].length = (uint8_t)(span->end - span->start);
    }
}

static void play_script(AseWriter *writer, const Script *script, const char *line) {
    ase_end_run(writer);
    for (int i = 0; i < script->count; i++) {
        ase_write_token(writer, script->tokens[i].tag, 0, line + script->tokens[i].start, script->tokens[i].length);
    }
    writer->line++;
}

// A digit after the first `fixed` bytes stands for any digit, and what follows the line stands for anything.
TARGET_AVX2 static void learn_pattern(Pattern *pattern, const char *text, int fixed, int length) {
    const __m256i places =
        _mm256_setr_epi64x(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110, 0x1F1E1D1C1B1A1918);
    for (int at = 0; at < HALF; at += 32) {
        const __m256i bytes = load(text + at);
        const __m256i digit =
            _mm256_cmpgt_epi8(_mm256_set1_epi8(-128 + 10), _mm256_add_epi8(bytes, _mm256_set1_epi8(128 - '0')));
        const __m256i any =
            _mm256_and_si256(digit, _mm256_cmpgt_epi8(places, _mm256_set1_epi8((char)(fixed - 1 - at))));
        const __m256i past = _mm256_cmpgt_epi8(places, _mm256_set1_epi8((char)(length - 1 - at)));
        _mm256_storeu_si256((__m256i *)(pattern->low + at), _mm256_blendv_epi8(bytes, _mm256_set1_epi8('0'), any));
        _mm256_storeu_si256((__m256i *)(pattern->range + at),
                            _mm256_or_si256(past, _mm256_and_si256(any, _mm256_set1_epi8(9))));
    }
}

// Adds the shape of a line that the lexer has read.
TARGET_AVX2 static void learn(AseShapes *shapes, const Lines *lines, size_t index, const AseFields *fields) {
    if (shapes->count == SHAPE_LIMIT) {
        forget_shapes(shapes);
    }
    const char *line = lines->text + lines->starts[index];
    const int length = (int)(lines->starts[index + 1] - lines->starts[index]);
    Shape *shape = &shapes->shapes[shapes->count];
    if (length > 2 * HALF) {
        return;
    }
    if (fields->plain) {
        learn_script(shape, line, fields);
    } else if (!learn_numbers(shape, line, fields) ||
               (fields->tag == ASE_TAG_MESH_FACE && !learn_face_details(shape, line, fields))) {
        return;
    }
    const int fixed = (int)(fields->names_end - line);
    shape->tag = fields->tag;
    learn_pattern(&shape->first_half, line, fixed, length);
    if (length > HALF) {
        learn_pattern(&shape->second_half, line + HALF, fixed - HALF, length - HALF);
    }
    uint16_t *slot = &shapes->slots[lines->slots[index]];
    for (int probe = 1; probe < PROBES && *slot; probe++) {
        slot++;
    }
    *slot = (uint16_t)++shapes->count;
}

// Opens the run that a line belongs to.
TARGET_AVX2 static void seek_run(AseWriter *writer, const Shape *shape, const char *line) {
    const uint32_t number = (uint32_t)_mm_extract_epi32(gather(&shape->numbers, line), 3);
    if (shape->tag == ASE_TAG_MESH_FACENORMAL) {
        ase_seek_record(writer, ASE_TAG_MESH_VERTEXNORMAL, 3 * number);
    } else {
        ase_seek_record(writer, shape->tag, shape->tag == ASE_TAG_MESH_VERTEXNORMAL ? ase_next_corner(writer) : number);
    }
}

// Reads the lines of the piece at `text`, and returns where they end.
TARGET_AVX2 static const char *lex_piece(AseWriter *writer, const AseTagTable *tags, AseShapes *shapes,
                                         const char *text, const char *end) {
    const size_t size = end - text < PIECE ? (size_t)(end - text) : PIECE;
    Lines lines;
    split_lines(&lines, text, size);
    hash_lines(&lines);
    for (size_t index = 0; index < lines.count;) {
        const char *line = text + lines.starts[index];
        const Shape *shape = find_shape(shapes, &lines, index);
        if (shape && shape->tag == ASE_TAG_UNKNOWN) {
            play_script(writer, &shape->script, line);
            index++;
            continue;
        }
        if (shape) {
            seek_run(writer, shape, line);
            index = extend_run(writer, shapes, &lines, index);
            continue;
        }
        AseFields fields;
        const char *line_end = text + lines.starts[index + 1];
        const char *next = ase_lex_line(writer, tags, line, &fields);
        if (next != line_end) {
            ase_lex_until(writer, tags, next, line_end);
        } else if (fields.plain || fields.tag != ASE_TAG_UNKNOWN) {
            learn(shapes, &lines, index, &fields);
        }
        index++;
    }
    return lines.count ? text + lines.starts[lines.count] : ase_lex_until(writer, tags, text, text + size);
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
    while (shapes && text < end) {
        text = lex_piece(writer, tags, shapes, text, end);
    }
#else
    (void)shapes;
#endif
    ase_lex_until(writer, tags, text, end);
}
