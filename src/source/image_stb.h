// stb_image, with its memory taken from an arena. Both calls return NULL, or stb_image's word for what is wrong.
#pragma once

#include "source/image.h"

// Fills in the size and `has_alpha` from the file's bytes.
const char *image_stb_header(ImageFile *file, Arena *arena);

const char *image_stb_decode(Image *image, Bytes bytes, Arena *arena);
