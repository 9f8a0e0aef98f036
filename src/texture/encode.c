#include "texture/encode.h"

#include "base/vector.h"
#include "runtime/texture_codec.h"

#include <string.h>

enum {
    STRIP_PITCH = ENCODER_MAX_LANES * 16,
};

// A block of one of the images.
typedef struct Cursor {
    const Image *image;
    uint32_t x, y; // in texels
} Cursor;

static size_t block_count_of(const Image *image) {
    return (size_t)((image->width + 3) / 4) * ((image->height + 3) / 4);
}

static Cursor cursor_at(const Image *image, size_t block) {
    for (; block >= block_count_of(image); image++) {
        block -= block_count_of(image);
    }
    const uint32_t columns = (image->width + 3) / 4;
    return (Cursor){image, (uint32_t)(block % columns) * 4, (uint32_t)(block / columns) * 4};
}

// The blocks must all be in one row.
static void advance(Cursor *cursor, uint32_t blocks) {
    cursor->x += 4 * blocks;
    if (cursor->x >= cursor->image->width) {
        cursor->x = 0;
        cursor->y += 4;
    }
    if (cursor->y >= cursor->image->height) {
        *cursor = (Cursor){cursor->image + 1, 0, 0};
    }
}

static void copy_block(uint8_t *strip, Cursor cursor) {
    const Image image = *cursor.image;
    for (uint32_t row = 0; row < 4; row++, strip += STRIP_PITCH) {
        const uint32_t y = min_u32(cursor.y + row, image.height - 1);
        if (cursor.x + 4 <= image.width) {
            memcpy(strip, image_at(image, cursor.x, y), 16);
            continue;
        }
        for (uint32_t column = 0; column < 4; column++) {
            memcpy(strip + 4 * column, image_at(image, min_u32(cursor.x + column, image.width - 1), y), 4);
        }
    }
}

// Lines up blocks from several rows or mips, so that narrow images fill the lanes too.
static void encode_gathered(const Encoder *encoder, CookFormat format, uint8_t *out, Cursor *cursor, uint32_t count) {
    uint8_t strip[4 * STRIP_PITCH] = {0};
    uint8_t blocks[ENCODER_MAX_LANES * 16];
    for (uint32_t i = 0; i < count; i++) {
        copy_block(strip + 16 * i, *cursor);
        advance(cursor, 1);
    }
    encoder->encode(blocks, format, strip, STRIP_PITCH);
    memcpy(out, blocks, (size_t)count * cook_block_size(format));
}

// Plain areas and margins are common, and any other texels differ at once.
static bool repeats_its_left(Cursor cursor, uint32_t width) {
    for (uint32_t row = 0; row < 4; row++) {
        const uint8_t *texels = image_at(*cursor.image, cursor.x, cursor.y + row);
        if (cursor.x < width || memcmp(texels, texels - 4 * (size_t)width, 8) != 0 ||
            memcmp(texels, texels - 4 * (size_t)width, 4 * (size_t)width) != 0) {
            return false;
        }
    }
    return true;
}

static const Encoder *encoder_for(Cpu cpu) {
#if CPU_HAS_X86_PATHS
    return cpu == CPU_AVX512 ? &ENCODER_AVX512 : cpu == CPU_AVX2 ? &ENCODER_AVX2 : &ENCODER_BASELINE;
#else
    (void)cpu;
    return &ENCODER_BASELINE;
#endif
}

void encode_blocks(uint8_t *blocks, CookFormat format, const Image *images, size_t first, size_t count, Cpu cpu) {
    const Encoder *encoder = encoder_for(cpu);
    const uint32_t lanes = encoder->lanes;
    const size_t block_size = cook_block_size(format);
    Cursor cursor = cursor_at(images, first);
    for (size_t block = 0; block < count; block += lanes) {
        uint8_t *out = blocks + block * block_size;
        const Image image = *cursor.image;
        if (block + lanes > count || cursor.x + 4 * lanes > image.width || cursor.y + 4 > image.height) {
            encode_gathered(encoder, format, out, &cursor, min_u32(lanes, (uint32_t)(count - block)));
            continue;
        }
        if (block && repeats_its_left(cursor, 4 * lanes)) {
            memcpy(out, out - lanes * block_size, lanes * block_size);
        } else {
            encoder->encode(out, format, image_at(image, cursor.x, cursor.y), (size_t)image.width * 4);
        }
        advance(&cursor, lanes);
    }
}
