// JPEG files, through libjpeg-turbo. Both calls return false for a file that is damaged or of a kind that is not read.
#pragma once

#include "source/image.h"

// Any marker may follow fill bytes, even the first. Returns where that marker starts, or SIZE_MAX for no JPEG file.
size_t image_jpeg_start(Bytes bytes);

// Fills in the size from the file's bytes.
bool image_jpeg_header(ImageFile *file, Arena *arena);

// `image` has the file's size.
bool image_jpeg_decode(Image image, const ImageFile *file, Arena *arena);
