// The image readers: bytes in, texels out. Any bytes are safe.
#pragma once

#include "base/arena.h"
#include "cook/material.h"

#include <string.h>

enum {
    IMAGE_MAX_TEXELS = 16384 * 16384,
};

// Four bytes a texel: red, green, blue, then alpha. The top row is first, and rows have no gaps.
typedef struct Image {
    uint32_t width, height;
    uint8_t *rgba;
} Image;

typedef enum ImageKind {
    IMAGE_TGA,
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_BMP,
    IMAGE_DDS,
} ImageKind;

// What a file's header says. The kind comes from the bytes, whatever the file is called.
typedef struct ImageFile {
    Bytes bytes;
    ImageKind kind;
    uint32_t width, height; // neither is 0, but they may be past IMAGE_MAX_TEXELS
    bool has_alpha;         // it has the channel, which may still be opaque everywhere
    struct {
        CookFormat format; // RGBA8 stands for any layout of plain texels
        uint32_t mip_count;
        uint32_t offset;               // of the first mip
        uint32_t texel_size, masks[4]; // of plain texels
    } dds;
} ImageFile;

// Both return NULL, or why not, as the end of a sentence that starts with the file's name: "is cut short".
// Where saving the image again is not the way to mend it, a semicolon and the right way follow.
const char *image_open(ImageFile *file, Bytes bytes, Arena *arena);

// A TGA or BMP whose alpha is zero everywhere comes from a program that never wrote it, so it is made opaque unless
// `keep_zero_alpha` is set. The blocks of a DDS file are for texture/decode.h.
const char *image_decode(Image *image, const ImageFile *file, bool keep_zero_alpha, Arena *arena);

// Whether every texel has this alpha.
bool image_alpha_is(Image image, uint8_t alpha);
void image_set_alpha(Image image, uint8_t alpha);

static inline size_t image_texel_count(Image image) {
    return (size_t)image.width * image.height;
}

static inline uint8_t *image_at(Image image, uint32_t x, uint32_t y) {
    return image.rgba + ((size_t)y * image.width + x) * 4;
}

// Read as part of a word, which lets a loop be vectorised.
static inline int image_alpha_of(const uint8_t *texel) {
    uint32_t word;
    memcpy(&word, texel, sizeof word);
    return (int)(word >> 24);
}

static inline CookTexture image_dds_texture(const ImageFile *file) {
    return (CookTexture){
        .width = file->width, .height = file->height, .mip_count = file->dds.mip_count, .format = file->dds.format};
}

// Its texels are not set.
static inline Image image_create(uint32_t width, uint32_t height, Arena *arena) {
    return (Image){width, height, arena_allocate(arena, (size_t)width * height, 4)};
}

// Image headers are little-endian and unaligned.
static inline uint32_t image_field(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
}
