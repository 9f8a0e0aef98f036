#include "texture/detail.h"

#include "base/vector.h"

#include <stdlib.h>

enum {
    TOLERANCE = 2, // of 255; block compression loses more
    LEAST_TEXELS = 512 * 512,
};

// The texel of a side half as long that is second nearest to `at`.
static uint32_t further(uint32_t at, uint32_t half_size) {
    return at % 2 ? min_u32(at / 2 + 1, half_size - 1) : max_u32(at / 2, 1) - 1;
}

// A real picture fails within a few texels, so this costs it nothing.
static bool enlarges_to(Image half, Image image) {
    if (image.width != 2 * half.width || image.height != 2 * half.height) {
        return false;
    }
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const uint32_t other_x = further(x, half.width);
            const uint32_t other_y = further(y, half.height);
            for (int c = 0; c < 4; c++) {
                const int sixteenths = 9 * image_at(half, x / 2, y / 2)[c] + 3 * image_at(half, other_x, y / 2)[c] +
                                       3 * image_at(half, x / 2, other_y)[c] + image_at(half, other_x, other_y)[c];
                if (abs(sixteenths - 16 * image_at(image, x, y)[c]) > 16 * TOLERANCE) {
                    return false;
                }
            }
        }
    }
    return true;
}

uint32_t detail_spare_mips(const Image *mips, uint32_t mip_count) {
    if (image_texel_count(mips[0]) < LEAST_TEXELS) {
        return 0;
    }
    uint32_t spare = 0;
    while (spare + 1 < mip_count && min_u32(mips[spare].width, mips[spare].height) >= 8 &&
           enlarges_to(mips[spare + 1], mips[spare])) {
        spare++;
    }
    return spare;
}
