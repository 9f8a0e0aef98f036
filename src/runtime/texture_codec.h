// The payload of a texture chunk.
#pragma once

#include "cook/material.h"

// The bytes in all the mips of a validated texture, and so in its payload.
uint64_t cook_texture_size(const CookTexture *texture);

// Decodes cook_texture_size bytes from `payload` into as many at `memory`, and points `data` at them.
void cook_decode_texture(const CookTexture *texture, const uint8_t *payload, void *memory, CookTextureData *data);
