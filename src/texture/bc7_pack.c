#include "texture/bc7_pack.h"

#include "texture/bc7_format.h"

#include <stdbool.h>
#include <string.h>

// With the mode a constant, every field's place is one too.
#define FOLDED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")

typedef struct BitWriter {
    uint64_t words[2];
    uint32_t used;
} BitWriter;

FOLDED void put(BitWriter *writer, uint64_t value, uint32_t count) {
    if (count == 0) {
        return;
    }
    writer->words[writer->used / 64] |= value << writer->used % 64;
    if (writer->used < 64 && writer->used + count > 64) {
        writer->words[1] |= value >> (64 - writer->used);
    }
    writer->used += count;
}

FOLDED uint64_t joined(const uint32_t rows[2], uint32_t bits) {
    return (rows[0] & 0xFFFF) | (uint64_t)(rows[1] & 0xFFFF) << 4 * bits | (uint64_t)(rows[0] >> 16) << 8 * bits |
           (uint64_t)(rows[1] >> 16) << 12 * bits;
}

// Widens each of 16 bits to an index of all ones or all zeroes.
FOLDED uint64_t index_mask(uint64_t texels, uint32_t bits) {
    UNROLLED for (uint32_t group = 8; group; group /= 2) {
        uint64_t upper = 0;
        _Pragma("GCC unroll 8") for (uint32_t first = 0; first < 16; first += 2 * group) {
            upper |= ((UINT64_C(1) << group) - 1) << (first * bits + group);
        }
        texels = (texels & ~upper) | (texels & upper) << group * (bits - 1);
    }
    return texels * ((1U << bits) - 1);
}

// Clears the top bit of an anchor's index by reversing its subset: both its indices, and its endpoints' `channels`.
FOLDED void settle(uint64_t *indices, uint32_t ends[2], uint32_t top_bit, uint64_t subset, uint32_t channels) {
    const uint64_t reversed = 0 - (*indices >> top_bit & 1);
    const uint32_t difference = (ends[0] ^ ends[1]) & channels & (uint32_t)reversed;
    *indices ^= subset & reversed;
    ends[0] ^= difference;
    ends[1] ^= difference;
}

FOLDED uint64_t without_bit(uint64_t value, uint32_t bit) {
    const uint64_t below = (UINT64_C(1) << bit) - 1;
    return (value & below) | (value >> 1 & ~below);
}

FOLDED void put_endpoints(BitWriter *writer, const Bc7Mode mode, uint32_t ends[2][2]) {
    const uint32_t count = 2U * mode.subsets;
    UNROLLED for (uint32_t channel = 0; channel < 4; channel++) {
        const uint32_t bits = channel < 3 ? mode.colour_bits : mode.alpha_bits;
        UNROLLED for (uint32_t end = 0; end < count; end++) {
            put(writer, (ends[end / 2][end % 2] >> 8 * channel & 255) >> (mode.low_bits != 0), bits);
        }
    }
    UNROLLED for (uint32_t end = 0; end < count; end++) {
        put(writer, ends[end / 2][end % 2] & 1, end % 2 < mode.low_bits);
    }
}

FOLDED void pack(uint8_t bytes[16], const Bc7Block *block, uint32_t number, bool selector) {
    const Bc7Mode mode = BC7_MODES[number];
    const uint32_t bits[2] = {mode.index_bits, mode.second_index_bits};
    uint32_t ends[2][2];
    memcpy(ends, block->ends, sizeof ends);
    uint64_t indices[2] = {joined(block->rows[selector], bits[0]), joined(block->rows[!selector], bits[1])};
    if (mode.subsets == 2) {
        const uint64_t second = index_mask(BC7_HALVES[block->partition], bits[0]);
        const uint32_t top_bit = (BC7_ANCHORS[0][block->partition] + 1U) * bits[0] - 1;
        settle(&indices[0], ends[0], bits[0] - 1, index_mask(0xFFFF, bits[0]) ^ second, UINT32_MAX);
        settle(&indices[0], ends[1], top_bit, second, UINT32_MAX);
        indices[0] = without_bit(indices[0], top_bit);
    } else {
        const uint32_t channels = !bits[1] ? UINT32_MAX : selector ? 0xFF000000 : 0x00FFFFFF;
        settle(&indices[0], ends[0], bits[0] - 1, index_mask(0xFFFF, bits[0]), channels);
        if (bits[1]) {
            settle(&indices[1], ends[0], bits[1] - 1, index_mask(0xFFFF, bits[1]), ~channels);
        }
    }
    BitWriter writer = {0};
    put(&writer, 1U << number, number + 1);
    put(&writer, block->partition, mode.partition_bits);
    put(&writer, block->rotation, mode.rotation_bits);
    put(&writer, selector, mode.selector_bits);
    put_endpoints(&writer, mode, ends);
    put(&writer, without_bit(indices[0], bits[0] - 1), 16 * bits[0] - mode.subsets);
    if (bits[1]) {
        put(&writer, without_bit(indices[1], bits[1] - 1), 16 * bits[1] - 1);
    }
    memcpy(bytes, writer.words, 16);
}

void bc7_pack(uint8_t bytes[16], const Bc7Block *block) {
    switch (block->mode) {
    case 1:
        pack(bytes, block, 1, false);
        break;
    case 3:
        pack(bytes, block, 3, false);
        break;
    case 4:
        block->selector ? pack(bytes, block, 4, true) : pack(bytes, block, 4, false);
        break;
    case 5:
        pack(bytes, block, 5, false);
        break;
    case 6:
        pack(bytes, block, 6, false);
        break;
    default:
        pack(bytes, block, 7, false);
    }
}

// Mode 5 has 7 bits of colour, but a third of the way between two neighbours is each value that those miss.
void bc7_pack_flat(uint8_t bytes[16], const uint8_t rgba[4]) {
    Bc7Block block = {.ends = {{(uint32_t)rgba[3] << 24, (uint32_t)rgba[3] << 24}}, .rows = {{0x550055, 0x550055}}};
    for (int channel = 0; channel < 3; channel++) {
        const uint32_t code = rgba[channel] / 2U;
        block.ends[0][0] |= code << 8 * channel;
        block.ends[0][1] |= (code + rgba[channel] - (2 * code + code / 64)) << 8 * channel;
    }
    pack(bytes, &block, 5, false);
}
