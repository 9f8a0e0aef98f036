// A picture as a `data:` URI, which a page can hold.
#pragma once

#include "source/image.h"

// A JPEG, or a PNG when the picture has alpha. The work is done in `scratch`.
Bytes data_uri_of_image(Image image, Arena *scratch, Arena *arena);
