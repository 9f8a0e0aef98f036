// Turns one image into the record and payload of a texture.
#pragma once

#include "base/jobs.h"
#include "source/image.h"
#include "source/texture_rule.h"
#include "texture/srgb.h"

// With the image's bytes, all that a texture depends on. It has no padding, so it can be hashed.
typedef struct TextureRecipe {
    uint32_t slot;   // CookMapSlot
    uint32_t format; // TextureFormat
    uint32_t max_size;
    uint32_t alpha; // TextureAlpha
    uint32_t bump;  // TextureBump
    uint32_t green; // TextureGreen
    float amount;   // of an opacity map or a height map
    bool wraps[2];
    bool point_filtered;
    bool inverted; // colour, opacity or height; never normals
} TextureRecipe;

// What is known of a texture apart from its texels. It has no padding or pointers, so it can be cached.
typedef struct TextureFacts {
    CookTexture record;  // without its names
    uint32_t method;     // CookMethod: what its alpha asks for
    uint32_t spare_mips; // see detail.h
} TextureFacts;

typedef struct TextureTools {
    Cpu cpu;
    SrgbTables srgb;
} TextureTools;

// What the header alone suggests. An alpha channel is taken to be in use.
TextureFacts texture_estimate(const ImageFile *file, const TextureRecipe *recipe);

// The file is within the limits of source/image.h. The payload goes in `arena`, and all else in the worker's scratch.
// Returns NULL, or why the file cannot be read, as image_decode does.
const char *texture_cook(TextureFacts *facts, Bytes *payload, ImageFile *file, const TextureRecipe *recipe,
                         const TextureTools *tools, Arena *arena, Worker *worker);

// The image file that stands in for one that cannot be had: a checker that nobody will mistake for art.
Bytes texture_placeholder(Arena *arena);
