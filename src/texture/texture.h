// Turns one image into the record and payload of a texture.
#pragma once

#include "base/jobs.h"
#include "cook/material.h"
#include "source/image.h"
#include "texture/srgb.h"

typedef struct Texture {
    CookTexture record; // without its names
    Bytes payload;
} Texture;

// The record that a header suggests, with no payload.
Texture texture_estimate(const ImageFile *file);

// The payload is in the worker's scratch. Returns NULL, or why the file cannot be read, as image_decode does.
const char *texture_cook(Texture *texture, const ImageFile *file, const SrgbTables *srgb, Worker *worker);

// The image that stands in for one that cannot be had: a checker that nobody will mistake for art.
Bytes texture_placeholder(Arena *arena);
