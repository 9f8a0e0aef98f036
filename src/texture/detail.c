#include "texture/detail.h"

#include "base/vector.h"

enum {
    TOLERANCE = 2, // of 255; block compression loses more
    LEAST_TEXELS = 512 * 512,
};

// The texel of a side half as long that is second nearest to `at`.
static uint32_t further(uint32_t at, uint32_t half_size) {
    return at % 2 ? min_u32(at / 2 + 1, half_size - 1) : max_u32(at / 2, 1) - 1;
}

// Whether one row of the image is within the tolerance of two rows of the half, blended 3 to 1 down and across.
// `blend` has room for the half's width and two texels more.
static bool row_fits(const uint8_t *row, const uint8_t *near, const uint8_t *far, size_t half_width,
                     int16_t *restrict blend) {
    const size_t size = 4 * half_width;
    for (size_t i = 0; i < size; i++) {
        blend[4 + i] = (int16_t)(3 * near[i] + far[i]);
    }
    memcpy(blend, blend + 4, 4 * sizeof *blend);
    memcpy(blend + 4 + size, blend + size, 4 * sizeof *blend);
    int16_t worst = 0;
    for (size_t x = 0; x < half_width; x++) {
        for (size_t i = 0; i < 8; i++) {
            const int16_t *middle = blend + 4 * x + 4 + i % 4;
            const int16_t miss = (int16_t)(3 * middle[0] + middle[i < 4 ? -4 : 4] - 16 * row[8 * x + i]);
            worst |= (int16_t)((uint16_t)(miss + 16 * TOLERANCE) > 32 * TOLERANCE);
        }
    }
    return !worst;
}

// A real picture fails within a row or two, so this costs it nothing.
static bool enlarges_to(Image half, Image image, int16_t *blend) {
    bool fits = image.width == 2 * half.width && image.height == 2 * half.height;
    for (uint32_t y = 0; fits && y < image.height; y++) {
        fits = row_fits(image_at(image, 0, y), image_at(half, 0, y / 2), image_at(half, 0, further(y, half.height)),
                        half.width, blend);
    }
    return fits;
}

uint32_t detail_spare_mips(const Image *mips, uint32_t mip_count, Arena *scratch) {
    if (image_texel_count(mips[0]) < LEAST_TEXELS) {
        return 0;
    }
    int16_t *blend = ARENA_ARRAY(scratch, int16_t, 4 * ((size_t)mips[1].width + 2));
    uint32_t spare = 0;
    while (spare + 1 < mip_count && min_u32(mips[spare].width, mips[spare].height) >= 8 &&
           enlarges_to(mips[spare + 1], mips[spare], blend)) {
        spare++;
    }
    return spare;
}
