// Block compression. Every CPU path and thread count gives the same bytes.
#pragma once

#include "base/cpu.h"
#include "base/jobs.h"
#include "cook/material.h"
#include "source/image.h"

// Writes the 4x4 blocks of each image in turn, in rows, with no gaps: a texture's mips, say. Blocks that hang over an
// edge repeat the last texels. `format` is BC1, which ignores alpha; BC5, which takes red and green; or BC7, under
// which an alpha of 255 comes back exactly, as does one of 0.
void encode_images(uint8_t *blocks, CookFormat format, const Image *images, uint32_t image_count, Cpu cpu,
                   Worker *worker);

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
