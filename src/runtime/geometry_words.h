// What the encoder and the decoder of a geometry's payload agree on. docs/format/geometry.md is the specification.
#pragma once

#include "runtime/geometry_predictor.h"

#include <string.h>

// The most that an index takes: seven bits to a byte.
#define MAX_INDEX_BYTES 5

#define BLOCK_VERTICES 256 // that are coded at a time, on the stack

// What a mesh's positions and UVs are counted in: so many steps to the unit, or 0 where the words are float32 bits.
typedef struct Grids {
    float position, uv;
} Grids;

// Each holds one 32-bit word for every vertex that has the attribute. The first six are the words of a CookVertex.
typedef enum Channel {
    CHANNEL_X,
    CHANNEL_Y,
    CHANNEL_Z,
    CHANNEL_NORMAL,
    CHANNEL_U,
    CHANNEL_V,
    CHANNEL_COLOUR,
    CHANNEL_TANGENT,
    CHANNEL_COUNT,
} Channel;

// Whether its words are four separate bytes, and not one number.
static inline bool channel_is_bytes(Channel channel) {
    return channel == CHANNEL_NORMAL || channel >= CHANNEL_COLOUR;
}

static inline bool channel_is_direction(Channel channel) {
    return channel == CHANNEL_NORMAL || channel == CHANNEL_TANGENT;
}

static inline float channel_grid(Grids grids, Channel channel) {
    return channel <= CHANNEL_Z ? grids.position : channel == CHANNEL_U || channel == CHANNEL_V ? grids.uv : 0;
}

// The mesh's first word in the channel, or COOK_NONE.
static inline uint32_t channel_first(const CookMesh *mesh, Channel channel) {
    return channel == CHANNEL_COLOUR    ? mesh->first_colour
           : channel == CHANNEL_TANGENT ? mesh->first_tangent
                                        : mesh->first_vertex;
}

// A plane holds one byte of each word of a channel. Bytes of like rank lie together, which is what zstd needs.
typedef struct Planes {
    uint64_t offsets[CHANNEL_COUNT][4];
    uint64_t size;
} Planes;

static inline Planes geometry_planes(const CookGeometry *geometry) {
    Planes planes = {0};
    for (unsigned byte = 0; byte < 4; byte++) {
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            planes.offsets[channel][byte] = planes.size;
            planes.size += channel == CHANNEL_COLOUR    ? geometry->colour_count
                           : channel == CHANNEL_TANGENT ? geometry->tangent_count
                                                        : geometry->vertex_count;
        }
    }
    return planes;
}

// The low two bits of each component, with the sign, go to the first byte, and the high eight to a byte each.
static inline uint32_t word_of_direction(CookDirection d) {
    return (d & 3) | (d >> 8 & 0x0C) | (d >> 16 & 0x30) | (d >> 24 & 0xC0) | (d << 6 & 0xFF00) | (d << 4 & 0xFF0000) |
           (d << 2 & 0xFF000000);
}

static inline CookDirection direction_of_word(uint32_t w) {
    return (w & 3) | (w & 0x0C) << 8 | (w & 0x30) << 16 | (w & 0xC0) << 24 | (w & 0xFF00) >> 6 | (w & 0xFF0000) >> 4 |
           (w & 0xFF000000) >> 2;
}

#define TOP_BITS 0x80808080U
#define LOW_BITS 0x01010101U

// Sums and differences wrap: in each byte apart, or in the whole word.
static inline uint32_t word_add(bool bytes, uint32_t a, uint32_t b) {
    return bytes ? ((a & ~TOP_BITS) + (b & ~TOP_BITS)) ^ ((a ^ b) & TOP_BITS) : a + b;
}

static inline uint32_t word_sub(bool bytes, uint32_t a, uint32_t b) {
    return bytes ? ((a | TOP_BITS) - (b & ~TOP_BITS)) ^ ((a ^ ~b) & TOP_BITS) : a - b;
}

// Zigzag: 0, -1, 1, -2 become 0, 1, 2, 3, so that a small difference of either sign has zeroes above it.
static inline uint32_t word_fold(bool bytes, uint32_t w) {
    return bytes ? (w << 1 & ~LOW_BITS) ^ (w >> 7 & LOW_BITS) * 0xFF : w << 1 ^ (0 - (w >> 31));
}

static inline uint32_t word_unfold(bool bytes, uint32_t w) {
    return bytes ? (w >> 1 & ~TOP_BITS) ^ (w & LOW_BITS) * 0xFF : w >> 1 ^ (0 - (w & 1));
}

// A channel's words where they lie among a mesh's vertices. Some become floats, so they are reached by memcpy.
typedef struct Words {
    uint8_t *first;
    size_t stride;
} Words;

static inline uint32_t word_get(Words words, size_t vertex) {
    uint32_t word;
    memcpy(&word, words.first + vertex * words.stride, sizeof word);
    return word;
}

static inline void word_set(Words words, size_t vertex, uint32_t word) {
    memcpy(words.first + vertex * words.stride, &word, sizeof word);
}

static inline uint32_t word_guess(bool bytes, Words words, size_t vertex, Parents parents) {
    if (vertex == 0) {
        return 0;
    }
    const uint32_t sum = word_add(bytes, word_get(words, parents.a), word_get(words, parents.b));
    return word_sub(bytes, sum, word_get(words, parents.opposite));
}
