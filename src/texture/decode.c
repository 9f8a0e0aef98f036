#include "texture/decode.h"

#include "base/vector.h"
#include "runtime/texture_codec.h"
#include "texture/bc7_format.h"

#include <string.h>

// Repeats the top bits below, so that all ones becomes 255.
static uint8_t widen(uint32_t value, uint32_t bits) {
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

// GPUs differ by a step in how they round BC1 to BC5 between the endpoints. This rounds down, as most tools do.
static uint8_t between(uint32_t from, uint32_t to, uint32_t step, uint32_t steps) {
    return (uint8_t)((from * (steps - step) + to * step) / steps);
}

static void decode_colours(uint8_t texels[16][4], const uint8_t *block, bool may_be_clear) {
    const uint32_t ends[2] = {image_field(block, 2), image_field(block + 2, 2)};
    uint8_t palette[4][4] = {{0}};
    for (int i = 0; i < 2; i++) {
        palette[i][0] = widen(ends[i] >> 11, 5);
        palette[i][1] = widen(ends[i] >> 5 & 63, 6);
        palette[i][2] = widen(ends[i] & 31, 5);
        palette[i][3] = 255;
    }
    const uint32_t steps = may_be_clear && ends[0] <= ends[1] ? 2 : 3;
    for (uint32_t step = 1; step < steps; step++) {
        for (int channel = 0; channel < 4; channel++) {
            palette[1 + step][channel] = between(palette[0][channel], palette[1][channel], step, steps);
        }
    }
    const uint32_t indices = image_field(block + 4, 4);
    for (int i = 0; i < 16; i++) {
        memcpy(texels[i], palette[indices >> 2 * i & 3], 4);
    }
}

bool decode_bc1_is_opaque(const uint8_t *blocks, size_t count) {
    uint32_t clear = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t words[2];
        memcpy(words, blocks + 8 * i, sizeof words);
        clear |= (words[0] & 0xFFFF) <= words[0] >> 16 ? words[1] & words[1] >> 1 & 0x55555555 : 0;
    }
    return !clear;
}

static void decode_channel(uint8_t texels[16][4], int channel, const uint8_t *block) {
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = 255};
    const uint32_t steps = block[0] > block[1] ? 7 : 5;
    for (uint32_t step = 1; step < steps; step++) {
        palette[1 + step] = between(block[0], block[1], step, steps);
    }
    const uint64_t indices = image_field(block + 2, 4) | (uint64_t)image_field(block + 6, 2) << 32;
    for (int i = 0; i < 16; i++) {
        texels[i][channel] = palette[indices >> 3 * i & 7];
    }
}

typedef struct BitReader {
    uint64_t words[2];
} BitReader;

static uint32_t take(BitReader *reader, uint32_t count) {
    const uint32_t value = (uint32_t)reader->words[0] & ((1U << count) - 1);
    reader->words[0] = reader->words[0] >> count | reader->words[1] << 1 << (63 - count);
    reader->words[1] >>= count;
    return value;
}

static void take_endpoints(uint8_t ends[6][4], BitReader *reader, const Bc7Mode *mode) {
    const uint32_t count = 2U * mode->subsets;
    const uint32_t bits[4] = {mode->colour_bits, mode->colour_bits, mode->colour_bits, mode->alpha_bits};
    for (int channel = 0; channel < 4; channel++) {
        for (uint32_t end = 0; end < count; end++) {
            ends[end][channel] = (uint8_t)take(reader, bits[channel]);
        }
    }
    const uint32_t extra = mode->low_bits != 0;
    uint32_t low = 0;
    for (uint32_t end = 0; end < count; end++) {
        if (mode->low_bits == 2 || end % 2 == 0) {
            low = take(reader, extra);
        }
        for (int channel = 0; channel < 4; channel++) {
            ends[end][channel] =
                bits[channel] ? widen((uint32_t)ends[end][channel] << extra | low, bits[channel] + extra) : 255;
        }
    }
}

// The weights are in 64ths. `anchors` has a bit for each texel.
static void take_weights(uint8_t weights[16], BitReader *reader, uint32_t bits, uint32_t anchors) {
    static const uint8_t WEIGHTS[3][16] = {
        {0, 21, 43, 64},
        {0, 9, 18, 27, 37, 46, 55, 64},
        {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
    };
    for (int i = 0; i < 16; i++) {
        weights[i] = WEIGHTS[bits - 2][take(reader, bits - (anchors >> i & 1))];
    }
}

static void decode_bc7(uint8_t texels[16][4], const uint8_t *block) {
    if (block[0] == 0) { // reserved
        memset(texels, 0, 64);
        return;
    }
    const uint32_t number = (uint32_t)__builtin_ctz(block[0]);
    const Bc7Mode *mode = &BC7_MODES[number];
    BitReader reader;
    memcpy(reader.words, block, sizeof reader.words);
    take(&reader, number + 1);
    const uint32_t partition = take(&reader, mode->partition_bits);
    const uint32_t rotation = take(&reader, mode->rotation_bits);
    const uint32_t selector = take(&reader, mode->selector_bits);
    uint8_t ends[6][4] = {{0}};
    take_endpoints(ends, &reader, mode);

    const uint32_t anchors = mode->subsets == 1 ? 1
                             : mode->subsets == 2
                                 ? 1U | 1U << BC7_ANCHORS[0][partition]
                                 : 1U | 1U << BC7_ANCHORS[1][partition] | 1U << BC7_ANCHORS[2][partition];
    uint8_t weights[2][16];
    take_weights(weights[0], &reader, mode->index_bits, anchors);
    if (mode->second_index_bits) {
        take_weights(weights[1], &reader, mode->second_index_bits, anchors);
    } else {
        memcpy(weights[1], weights[0], 16);
    }
    for (int i = 0; i < 16; i++) {
        const size_t subset = mode->subsets == 1   ? 0
                              : mode->subsets == 2 ? BC7_HALVES[partition] >> i & 1U
                                                   : BC7_THIRDS[partition] >> 2 * i & 3U;
        for (int channel = 0; channel < 4; channel++) {
            const uint32_t weight = weights[(channel == 3) ^ selector][i];
            texels[i][channel] =
                (uint8_t)((ends[2 * subset][channel] * (64 - weight) + ends[2 * subset + 1][channel] * weight + 32) /
                          64);
        }
        if (rotation) {
            const uint8_t alpha = texels[i][rotation - 1];
            texels[i][rotation - 1] = texels[i][3];
            texels[i][3] = alpha;
        }
    }
}

void decode_block(uint8_t texels[16][4], CookFormat format, const uint8_t *block) {
    switch (format) {
    case COOK_FORMAT_BC1:
        decode_colours(texels, block, true);
        break;
    case COOK_FORMAT_BC2:
        decode_colours(texels, block + 8, false);
        for (int i = 0; i < 16; i++) {
            texels[i][3] = widen(block[i / 2] >> i % 2 * 4 & 15U, 4);
        }
        break;
    case COOK_FORMAT_BC3:
        decode_colours(texels, block + 8, false);
        decode_channel(texels, 3, block);
        break;
    case COOK_FORMAT_BC5:
        decode_channel(texels, 0, block);
        decode_channel(texels, 1, block + 8);
        for (int i = 0; i < 16; i++) {
            texels[i][2] = 0;
            texels[i][3] = 255;
        }
        break;
    default:
        decode_bc7(texels, block);
    }
}

void decode_mip_into(Image image, CookFormat format, const CookMip *mip) {
    if (format == COOK_FORMAT_RGBA8) {
        memcpy(image.rgba, mip->bytes, image_texel_count(image) * 4);
        return;
    }
    const uint32_t block_size = cook_block_size(format);
    for (uint32_t y = 0; y < image.height; y += 4) {
        const uint8_t *block = mip->bytes + (size_t)(y / 4) * mip->row_pitch;
        for (uint32_t x = 0; x < image.width; x += 4, block += block_size) {
            uint8_t texels[16][4];
            decode_block(texels, format, block);
            for (uint32_t row = 0; row < min_u32(4, image.height - y); row++) {
                if (x + 4 <= image.width) {
                    memcpy(image_at(image, x, y + row), texels + 4 * row, 16);
                } else {
                    memcpy(image_at(image, x, y + row), texels + 4 * row, (size_t)(image.width - x) * 4);
                }
            }
        }
    }
}

Image decode_mip(CookFormat format, const CookMip *mip, Arena *arena) {
    const Image image = image_create(mip->width, mip->height, arena);
    decode_mip_into(image, format, mip);
    return image;
}

void decode_complete_normals(Image image, bool green_up) {
    for (size_t i = 0; i < image_texel_count(image); i++) {
        uint8_t *texel = image.rgba + 4 * i;
        const float x = (float)texel[0] - 127.5F;
        const float y = (float)texel[1] - 127.5F;
        texel[1] = green_up ? (uint8_t)(255 - texel[1]) : texel[1];
        texel[2] = (uint8_t)(sqrtf(max_float(127.5F * 127.5F - x * x - y * y, 0)) + 128);
    }
}
