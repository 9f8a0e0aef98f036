// Textures as the rasteriser reads them. A mip is decoded when a pixel first needs it, so a distant 4096x4096
// texture costs no more than a small one.
#pragma once

#include "base/arena.h"
#include "cook/material.h"

#include <stdatomic.h>

// Linear red, green, blue and alpha in 16 bits each, red lowest. Filtering must come after the sRGB curve.
typedef uint64_t Texel;

typedef struct TexelMip {
    CookMip stored;
    Texel *_Atomic texels;              // NULL until it is needed
    atomic_int bands_taken, bands_left; // a band is one row of 4x4 blocks
} TexelMip;

typedef struct TexelTexture {
    Arena *arena; // shared
    CookFormat format;
    const uint16_t *curve; // from a stored colour byte to 16 bits
    uint32_t mip_count;
    TexelMip mips[COOK_MAX_MIPS];
} TexelTexture;

// `data` and `srgb_curve`, which has 256 entries, must outlive the result.
TexelTexture *texels_create(const CookTexture *texture, const CookTextureData *data, const uint16_t *srgb_curve,
                            Arena *arena);

// Threads that want the same mip share the work.
void texels_decode(const TexelTexture *texture, TexelMip *mip);

static inline const TexelMip *texels_mip(TexelTexture *texture, int32_t level) {
    TexelMip *mip = &texture->mips[level];
    if (atomic_load_explicit(&mip->bands_left, memory_order_acquire)) {
        texels_decode(texture, mip);
    }
    return mip;
}
