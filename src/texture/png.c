#include "texture/png.h"

#include <libdeflate.h>
#include <string.h>

enum {
    DEFLATE_LEVEL = 1,
    FILTER_NONE = 0,
    COLOUR_RGB = 2,
    COLOUR_RGBA = 6,
    HEADER_SIZE = 13,
    CHUNK_FRAME = 12, // a length and a type before the data, and a checksum after
};

static void put_big_endian(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

// Frames the data that is already at `chunk` + 8, and returns the chunk's end.
static uint8_t *finish_chunk(uint8_t *chunk, const char type[4], size_t size) {
    put_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    put_big_endian(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + CHUNK_FRAME + size;
}

// With no filter: texels decoded from blocks repeat exactly, as flat faces do, which deflate is quickest at.
static Bytes packed_rows(Image image, size_t channels, Arena *arena) {
    const size_t row_size = 1 + image.width * channels;
    // Four bytes are written for each texel, and the next texel or row covers one that is not wanted.
    uint8_t *rows = arena_allocate(arena, row_size * image.height + 1, 1);
    for (uint32_t y = 0; y < image.height; y++) {
        const uint8_t *texels = image_at(image, 0, y);
        uint8_t *row = rows + y * row_size;
        row[0] = FILTER_NONE;
#pragma GCC unroll 8
        for (size_t x = 0; x < image.width; x++) {
            memcpy(row + 1 + x * channels, texels + 4 * x, 4);
        }
    }
    return (Bytes){rows, row_size * image.height};
}

static void free_compressor(void *compressor) {
    libdeflate_free_compressor(compressor);
}

Bytes png_encode(Image image, Arena *arena) {
    static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    const bool opaque = image_alpha_is(image, 255);
    const Bytes rows = packed_rows(image, opaque ? 3 : 4, arena);
    struct libdeflate_compressor *compressor =
        arena_defer(arena, free_compressor, libdeflate_alloc_compressor(DEFLATE_LEVEL));
    const size_t capacity = libdeflate_zlib_compress_bound(compressor, rows.size);
    uint8_t *file = arena_allocate(arena, sizeof SIGNATURE + 3 * CHUNK_FRAME + HEADER_SIZE + capacity, 1);

    uint8_t *chunk = (uint8_t *)memcpy(file, SIGNATURE, sizeof SIGNATURE) + sizeof SIGNATURE;
    put_big_endian(chunk + 8, image.width);
    put_big_endian(chunk + 12, image.height);
    memcpy(chunk + 16, (uint8_t[]){8, opaque ? COLOUR_RGB : COLOUR_RGBA, 0, 0, 0}, 5);
    chunk = finish_chunk(chunk, "IHDR", HEADER_SIZE);
    chunk =
        finish_chunk(chunk, "IDAT", libdeflate_zlib_compress(compressor, rows.data, rows.size, chunk + 8, capacity));
    return (Bytes){file, (size_t)(finish_chunk(chunk, "IEND", 0) - file)};
}
