// DirectDraw Surface files that hold one 2D texture, as Microsoft's "Programming Guide for DDS" lays them out.
#pragma once

#include "source/image.h"

// As image_open, for a file that starts with "DDS ". On success, the file holds every byte that its header promises.
const char *dds_open(ImageFile *file, Arena *arena);

// The top mip of a loaded file that is not block-compressed.
Image dds_decode_plain(const ImageFile *file, Arena *arena);

// What goes before the mips in a file of this texture.
Bytes dds_header(const CookTexture *texture, Arena *arena);
