// TGA, PNG and BMP files through stb_image, with its memory taken from an arena.
// Both calls return false for a file that it cannot read.
#pragma once

#include "source/image.h"

// Fills in the size and `has_alpha` from the file's bytes.
bool image_stb_header(ImageFile *file, Arena *arena);

bool image_stb_decode(Image *image, const ImageFile *file, Arena *arena);
