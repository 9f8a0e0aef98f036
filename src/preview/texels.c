#include "preview/texels.h"

#include "base/vector.h"
#include "texture/decode.h"

static int band_count(const CookMip *mip) {
    return (int)(mip->height + 3) / 4;
}

TexelTexture *texels_create(const CookTexture *texture, const CookTextureData *data, const uint16_t *srgb_curve,
                            Arena *arena) {
    TexelTexture *texels = ARENA_ZEROED(arena, TexelTexture, 1);
    texels->arena = arena;
    texels->format = texture->format;
    texels->curve = texture->flags & COOK_TEXTURE_SRGB ? srgb_curve : NULL;
    texels->mip_count = texture->mip_count;
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        TexelMip *mip = &texels->mips[level];
        mip->stored = data->mips[level];
        atomic_store(&mip->bands_left, band_count(&mip->stored));
    }
    return texels;
}

static void widen(Texel *texels, const uint8_t *rgba, uint32_t count, const uint16_t *curve) {
    for (uint32_t i = 0; i < count; i++, rgba += 4) {
        texels[i] = curve ? curve[rgba[0]] | (Texel)curve[rgba[1]] << 16 | (Texel)curve[rgba[2]] << 32
                          : (rgba[0] | (Texel)rgba[1] << 16 | (Texel)rgba[2] << 32) * 257;
        texels[i] |= (Texel)rgba[3] * 257 << 48;
    }
}

static void decode_band(const TexelTexture *texture, const TexelMip *mip, uint32_t band) {
    const CookMip *stored = &mip->stored;
    const uint32_t rows = min_u32(4, stored->height - band * 4);
    Texel *texels = mip->texels + (size_t)band * 4 * stored->width;
    if (texture->format == COOK_FORMAT_RGBA8) {
        widen(texels, stored->bytes + (size_t)band * 4 * stored->row_pitch, rows * stored->width, texture->curve);
        return;
    }
    const uint32_t blocks = (stored->width + 3) / 4;
    const uint32_t block_size = stored->row_pitch / blocks;
    const uint8_t *block = stored->bytes + (size_t)band * stored->row_pitch;
    for (uint32_t x = 0; x < stored->width; x += 4, block += block_size) {
        uint8_t rgba[16][4];
        decode_block(rgba, texture->format, block);
        for (uint32_t row = 0; row < rows; row++) {
            widen(texels + (size_t)row * stored->width + x, (const uint8_t *)rgba + row * 16,
                  min_u32(4, stored->width - x), texture->curve);
        }
    }
}

void texels_decode(const TexelTexture *texture, TexelMip *mip) {
    if (!atomic_load(&mip->texels)) {
        // Of threads that race here, one wins. The others' pages are never touched.
        Texel *none = NULL;
        Texel *own = ARENA_ARRAY(texture->arena, Texel, (size_t)mip->stored.width * mip->stored.height);
        atomic_compare_exchange_strong(&mip->texels, &none, own);
    }
    const int bands = band_count(&mip->stored);
    for (int band; (band = atomic_fetch_add(&mip->bands_taken, 1)) < bands;) {
        decode_band(texture, mip, (uint32_t)band);
        atomic_fetch_sub(&mip->bands_left, 1);
    }
    while (atomic_load(&mip->bands_left)) {
        // Each other thread has at most one band to finish.
    }
}
