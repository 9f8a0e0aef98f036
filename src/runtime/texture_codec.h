// The payload of a texture chunk: see docs/format/materials.md.
#pragma once

#include "cook/material.h"

// The bytes in a 4x4 block, or 0 for a format that is stored texel by texel.
uint32_t cook_block_size(uint32_t format);

// The levels from this size down to 1x1.
uint32_t cook_full_mip_count(uint32_t width, uint32_t height);

// One level of a validated texture, with NULL for its bytes.
CookMip cook_mip_shape(const CookTexture *texture, uint32_t level);

// The bytes in all the mips of a validated texture, and so in its payload.
uint64_t cook_texture_size(const CookTexture *texture);

// Puts `size` bytes at `mips` in their places in the payload. They are whole blocks, and lie at `offset` among all the
// mips as D3D11 takes them, with no gaps.
void cook_encode_texture(const CookTexture *texture, const uint8_t *mips, size_t offset, size_t size, uint8_t *payload);

// Decodes cook_texture_size bytes from `payload` into as many at `memory`, and points `data` at them.
void cook_decode_texture(const CookTexture *texture, const uint8_t *payload, void *memory, CookTextureData *data);
