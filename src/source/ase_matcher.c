#include "source/ase_matcher.h"

#if CPU_HAS_X86_PATHS

#include <immintrin.h>

// The loops over a run call nothing, so that their constants stay in registers.
#define INLINE TARGET_AVX2 __attribute__((always_inline)) static inline

INLINE __m256i load(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

INLINE uint64_t bits_of(__m256i low, __m256i high) {
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

INLINE uint64_t line_feeds(const char *half) {
    const __m256i feed = _mm256_set1_epi8('\n');
    return bits_of(_mm256_cmpeq_epi8(load(half), feed), _mm256_cmpeq_epi8(load(half + 32), feed));
}

// Digits and letters, but not blanks, signs or points.
INLINE uint64_t word_bytes(const char *half) {
    const __m256i point = _mm256_set1_epi8('.');
    return bits_of(_mm256_cmpgt_epi8(load(half), point), _mm256_cmpgt_epi8(load(half + 32), point));
}

// The hash is of the line's length and of where its words are.
INLINE AseLine measure(const char *text) {
    const uint64_t feeds = line_feeds(text);
    uint64_t last = _tzcnt_u64(feeds);
    uint64_t words = _bzhi_u64(word_bytes(text), last);
    if (__builtin_expect(!feeds, 0)) {
        const uint64_t more = _tzcnt_u64(line_feeds(text + ASE_HALF));
        words += 5 * _bzhi_u64(word_bytes(text + ASE_HALF), more);
        last += more;
    }
    return (AseLine){text, last + 1, (words + last) * 0x9E3779B97F4A7C15U >> (64 - ASE_SLOT_BITS)};
}

// Zero where the bytes fit.
INLINE __m256i misfit(const AsePattern *pattern, const char *half) {
    const __m256i low = _mm256_subs_epu8(_mm256_sub_epi8(load(half), load(pattern->low)), load(pattern->range));
    const __m256i high =
        _mm256_subs_epu8(_mm256_sub_epi8(load(half + 32), load(pattern->low + 32)), load(pattern->range + 32));
    return _mm256_or_si256(low, high);
}

// `length` is the line's or the shape's. A pattern has the line feed in it, so if they differ the first half fails.
INLINE bool fits(const AseShape *shape, const char *text, size_t length) {
    const __m256i first = misfit(&shape->halves[0], text);
    if (__builtin_expect(!_mm256_testz_si256(first, first), 0)) {
        return false;
    }
    if (length <= ASE_HALF) {
        return true;
    }
    const __m256i second = misfit(&shape->halves[1], text + ASE_HALF);
    return _mm256_testz_si256(second, second);
}

INLINE const AseShape *find_shape(const AseShapes *shapes, AseLine line) {
    const AseShape *const *slots = &shapes->slots[line.hash];
    for (int probe = 0; probe < ASE_PROBES && slots[probe]; probe++) {
        if (__builtin_expect(fits(slots[probe], line.text, line.length), 1)) {
            return slots[probe];
        }
    }
    return NULL;
}

INLINE __m256i load_pair(const char *low, const char *high) {
    return _mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low);
}

INLINE __m128i gather(const AseGather *how, const char *line) {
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
INLINE __m128i to_floats(const AseShape *shape, const char *line, __m128i numbers) {
    if (!shape->wide) {
        return _mm_castps_si128(_mm_div_ps(_mm_cvtepi32_ps(numbers), _mm_loadu_ps(shape->short_divisors)));
    }
    const __m256d high = _mm256_mul_pd(_mm256_cvtepi32_pd(gather(&shape->more, line)), _mm256_set1_pd(1e8));
    const __m256d whole = _mm256_add_pd(high, _mm256_cvtepi32_pd(numbers));
    return _mm_castps_si128(_mm256_cvtpd_ps(_mm256_div_pd(whole, _mm256_loadu_pd(shape->divisors))));
}

// Writes the last two words of an AseFace.
INLINE void store_face_details(AseFace *face, const AseShape *shape, const char *line) {
    const __m128i more = gather(&shape->more, line);
    const __m128i one = _mm_set1_epi32(1);
    const __m128i shifts = _mm_and_si128(_mm_sub_epi32(more, one), _mm_set1_epi32(31));
    const __m128i bits = _mm_sllv_epi32(_mm_min_epu32(more, one), shifts); // ase_group_bit of each
    const __m128i all = _mm_or_si128(bits, _mm_or_si128(_mm_srli_si128(bits, 4), _mm_srli_si128(bits, 8)));
    face->smoothing = (uint32_t)_mm_cvtsi128_si32(all);
    face->material_id = (uint32_t)_mm_extract_epi32(more, 3);
}

INLINE uint32_t record_number(__m128i numbers) {
    return (uint32_t)_mm_extract_epi32(numbers, 3);
}

// These add lines to the open run until one has an unknown shape or belongs elsewhere, and return that one.

// Most lines of a list have the shape of the one before, so that is tried first, and gives their length for nothing.
// `layout` is a constant: a list whose records are laid out as these are.
INLINE const char *extend_list(AseWriter *writer, const AseShapes *shapes, const AseShape *shape, const char *text,
                               const char *end, AseTag layout) {
    const AseTag tag = shape->tag;
    const uint8_t *limit = writer->limit;
    uint8_t *out = writer->out;
    uint32_t next = writer->number;
    for (;;) {
        const __m128i numbers = gather(&shape->numbers, text);
        if (record_number(numbers) != next) {
            break;
        }
        _mm_storeu_si128((__m128i *)out, layout < ASE_TAG_MESH_FACE ? to_floats(shape, text, numbers) : numbers);
        if (layout == ASE_TAG_MESH_FACE) {
            store_face_details((AseFace *)out, shape, text);
        }
        out += ase_record_size(layout);
        next++;
        text += shape->length;
        if (text >= end || out >= limit) {
            break;
        }
        if (!fits(shape, text, shape->length)) {
            shape = find_shape(shapes, measure(text));
            if (!shape || shape->tag != tag) {
                break;
            }
        }
    }
    writer->line += next - writer->number;
    writer->out = out;
    writer->number = next;
    return text;
}

// The signs of normals change too often to guess, so each line's shape is looked up.
INLINE const char *extend_normals(AseWriter *writer, const AseShapes *shapes, const char *text, const char *end) {
    const uint8_t *limit = writer->limit;
    uint8_t *out = writer->out;
    uint32_t next = writer->number;
    uint32_t line_count = 0;
    for (; text < end && out < limit; line_count++) {
        const AseLine line = measure(text);
        const AseShape *shape = find_shape(shapes, line);
        if (shape && shape->tag == ASE_TAG_MESH_VERTEXNORMAL) {
            const __m128i numbers = gather(&shape->numbers, text);
            _mm_storeu_si128((__m128i *)out, _mm_blend_epi32(to_floats(shape, text, numbers), numbers, 8));
            out += sizeof(AseNormal);
            next++;
        } else if (shape && shape->tag == ASE_TAG_MESH_FACENORMAL) {
            const uint32_t corner = 3 * record_number(gather(&shape->numbers, text));
            if (corner != next) {
                if (out != (uint8_t *)(writer->run + 1)) {
                    break;
                }
                writer->run->first = next = corner; // as ase_start_run does with an empty run
            }
        } else {
            break;
        }
        text += line.length;
    }
    writer->line += line_count;
    writer->out = out;
    writer->number = next;
    return text;
}

// Reads the line at `text`, which has `shape`, and those that go on from it.
TARGET_AVX2 __attribute__((noinline)) static const char *
read_run(AseWriter *writer, const AseShapes *shapes, const AseShape *shape, const char *text, const char *end) {
    ase_seek_line(writer, shape->tag, record_number(gather(&shape->numbers, text)));
    switch (shape->tag) {
    case ASE_TAG_MESH_VERTEX:
    case ASE_TAG_MESH_VERTCOL:
        return extend_list(writer, shapes, shape, text, end, ASE_TAG_MESH_VERTEX);
    case ASE_TAG_MESH_TVERT:
        return extend_list(writer, shapes, shape, text, end, ASE_TAG_MESH_TVERT);
    case ASE_TAG_MESH_FACE:
        return extend_list(writer, shapes, shape, text, end, ASE_TAG_MESH_FACE);
    case ASE_TAG_MESH_TFACE:
    case ASE_TAG_MESH_CFACE:
        return extend_list(writer, shapes, shape, text, end, ASE_TAG_MESH_TFACE);
    default:
        return extend_normals(writer, shapes, text, end);
    }
}

static void play_script(AseWriter *writer, const AseScript *script, const char *line) {
    ase_end_run(writer);
    for (int i = 0; i < script->count; i++) {
        ase_write_token(writer, script->tokens[i].tag, 0, line + script->tokens[i].start, script->tokens[i].length);
    }
    writer->line++;
}

TARGET_AVX2 void ase_match_lines(AseWriter *writer, const AseTagTable *tags, AseShapes *shapes, const char *text,
                                 const char *end) {
    while (text < end) {
        const AseLine line = measure(text);
        const AseShape *shape = find_shape(shapes, line);
        if (!shape) {
            AseFields fields;
            text = ase_lex_line(writer, tags, text, &fields);
            // They differ when a carriage return alone ended the line.
            if (text == line.text + line.length) {
                ase_shapes_learn(shapes, &line, &fields);
            }
        } else if (shape->tag == ASE_TAG_UNKNOWN) {
            play_script(writer, &shape->script, text);
            text += line.length;
        } else {
            text = read_run(writer, shapes, shape, text, end);
        }
    }
}

#endif
