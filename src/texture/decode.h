// Stored texels back to RGBA8. Any bytes are safe.
#pragma once

#include "cook/material.h"
#include "source/image.h"

// One 4x4 block of any format but RGBA8, row by row. BC5 gives 0 for blue and 255 for alpha, as a GPU does.
void decode_block(uint8_t texels[16][4], CookFormat format, const uint8_t *block);

// Whether no texel of these BC1 blocks is clear.
bool decode_bc1_is_opaque(const uint8_t *blocks, size_t count);

// Fills an image of the mip's size.
void decode_mip_into(Image image, CookFormat format, const CookMip *mip);
Image decode_mip(CookFormat format, const CookMip *mip, Arena *arena);

// Sets a normal map's blue from its red and green. glTF and OpenGL tools also want `green_up`.
void decode_complete_normals(Image image, bool green_up);
