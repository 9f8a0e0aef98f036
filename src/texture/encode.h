// Block compression. Every CPU path gives the same bytes.
#pragma once

#include "base/cpu.h"
#include "cook/material.h"
#include "source/image.h"

// The 4x4 blocks of each image in turn, in rows, make one run: a texture's mips, say. This writes `count` of them, from
// `first` on. Blocks that hang over an edge repeat the last texels. `format` is BC1, which ignores alpha; BC5, which
// takes red and green; or BC7, under which an alpha of 255 comes back exactly, as does one of 0.
void encode_blocks(uint8_t *blocks, CookFormat format, const Image *images, size_t first, size_t count, Cpu cpu);

// One build of the encoders in encode_kernels.h.
typedef struct Encoder {
    uint32_t lanes;
    // Encodes a row of `lanes` blocks, whose four rows of texels are `pitch` bytes apart.
    void (*encode)(uint8_t *blocks, CookFormat format, const uint8_t *rgba, size_t pitch);
} Encoder;

enum {
    ENCODER_MAX_LANES = 16,
};

extern const Encoder ENCODER_BASELINE, ENCODER_AVX2, ENCODER_AVX512;
