// Writes PNG files, quickly rather than as small as they could be.
#pragma once

#include "source/image.h"

// The whole file: 8-bit RGB when every texel is opaque, else RGBA. Its working memory stays in `arena` too.
Bytes png_encode(Image image, Arena *arena);
