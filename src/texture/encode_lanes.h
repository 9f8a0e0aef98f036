// Vectors with one 4x4 block in each lane. No lane's result depends on another's, so any width gives the same bytes.
#pragma once

#include "base/lanes.h"

// Two 16-bit values for each lane. Eight of these cover a block: texels 0 and 8, texels 1 and 9, and so on.
typedef int16_t Pairs __attribute__((vector_size(4 * LANES)));
typedef uint16_t UnsignedPairs __attribute__((vector_size(4 * LANES)));

enum {
    PAIRS = 8,
};

OPERATION(Pairs, pairs_lesser, Pairs, Register, min_epi16, a[i] < b[i] ? a[i] : b[i])
OPERATION(Pairs, pairs_greater, Pairs, Register, max_epi16, a[i] > b[i] ? a[i] : b[i])
OPERATION(Pairs, high_product, Pairs, Register, mulhi_epi16, (a[i] * b[i]) >> 16)
OPERATION(UnsignedPairs, unsigned_high_product, UnsignedPairs, Register, mulhi_epu16, ((uint32_t)a[i] * b[i]) >> 16)
OPERATION(Ints, dot, Pairs, Register, madd_epi16, a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1])

// The low 16 bits, twice.
KERNEL Pairs paired(Ints value) {
    return (Pairs)(((Bits)value & 0xFFFF) | (Bits)value << 16);
}

KERNEL Pairs swapped(Pairs pairs) {
    return (Pairs)((Bits)pairs >> 16 | (Bits)pairs << 16);
}

KERNEL Ints second_of(Pairs pairs) {
    return (Ints)pairs >> 16;
}

KERNEL Ints sum_of(Pairs pairs) {
    return dot(pairs, (Pairs){0} + 1);
}

// Red, green, blue and alpha, from 0 to 255.
typedef struct Texels {
    Pairs channels[4][PAIRS];
} Texels;

// Which block of the row a lane holds. This order costs the loads no shuffle between groups of four lanes.
KERNEL int block_of_lane(int lane) {
    return lane % 4 * (LANES / 4) + lane / 4;
}

KERNEL void load_columns(Bits columns[4], const uint8_t *row) {
    Bits in[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        memcpy(&in[i], row + i * sizeof(Bits), sizeof(Bits));
    }
    const Bits left[2] = {zip_low(in[0], in[2]), zip_low(in[1], in[3])};
    const Bits right[2] = {zip_high(in[0], in[2]), zip_high(in[1], in[3])};
    columns[0] = zip_low(left[0], left[1]);
    columns[1] = zip_high(left[0], left[1]);
    columns[2] = zip_low(right[0], right[1]);
    columns[3] = zip_high(right[0], right[1]);
}

KERNEL void load_texels(Texels *texels, int channels, const uint8_t *rgba, size_t pitch) {
    UNROLLED for (int row = 0; row < 2; row++) {
        Bits upper[4];
        Bits lower[4];
        load_columns(upper, rgba + row * pitch);
        load_columns(lower, rgba + (row + 2) * pitch);
        UNROLLED for (int column = 0; column < 4; column++) {
            const UnsignedPairs halves[2] = {(UnsignedPairs)((upper[column] & 0xFFFF) | lower[column] << 16),
                                             (UnsignedPairs)(upper[column] >> 16 | (lower[column] & 0xFFFF0000))};
            UNROLLED for (int c = 0; c < channels; c++) {
                texels->channels[c][4 * row + column] = (Pairs)(c % 2 ? halves[c / 2] >> 8 : halves[c / 2] & 255);
            }
        }
    }
}

KERNEL void store_words(uint8_t *blocks, size_t block_size, Bits first, Bits second) {
    const Bits zipped[2] = {zip_low(first, second), zip_high(first, second)};
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        const uint8_t *words = (const uint8_t *)&zipped[lane / 2 % 2] + lane / 4 * 16 + lane % 2 * 8;
        memcpy(blocks + block_of_lane(lane) * block_size, words, 8);
    }
}
