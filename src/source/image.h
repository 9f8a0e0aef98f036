// The image readers: bytes in, texels out. Any bytes are safe.
#pragma once

#include "base/cpu.h"
#include "base/file.h"
#include "base/jobs.h"
#include "cook/material.h"

#include <string.h>

enum {
    IMAGE_MAX_TEXELS = 16384 * 16384,
    IMAGE_MAX_FILE_BYTES = INT32_MAX,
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
    Input input;
    Bytes bytes;    // as much of the input's start as has been read
    int read_error; // what input_read returned, if that is why a call failed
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

// These three return NULL, or why not, as the end of a sentence that starts with the file's name: "is cut short".
// Where saving the image again is not the way to mend it, a semicolon and the right way follow.
//
// Opening reads little more than the header.
const char *image_open(ImageFile *file, const Input *input, Arena *arena);

// Reads the rest of `bytes`, of a file within both limits.
const char *image_load(ImageFile *file, Arena *arena);

// For a file within both limits; the image goes in the worker's scratch. A TGA or BMP whose alpha is zero everywhere
// comes from a program that never wrote it, so it is made opaque unless `keep_zero_alpha` is set. The blocks of a DDS
// file are for texture/decode.h.
const char *image_decode(Image *image, ImageFile *file, bool keep_zero_alpha, Cpu cpu, Worker *worker);

// Whether the file's decoded image has an alpha under 255.
bool image_has_alpha(Image image, const ImageFile *file);

static inline bool image_is_too_large(const ImageFile *file) {
    return (uint64_t)file->width * file->height > IMAGE_MAX_TEXELS;
}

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

static inline bool image_has_blocks(const ImageFile *file) {
    return file->kind == IMAGE_DDS && file->dds.format != COOK_FORMAT_RGBA8;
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
