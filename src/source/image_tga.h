// What is particular to TGA files. Each of these takes a file whose header stb_image has accepted.
#pragma once

#include "source/image.h"

enum {
    TGA_HEADER_SIZE = 18,
};

// 24 or 32 bits with no packing: the commonest and largest files of all.
bool tga_is_plain(const ImageFile *file);

// Whether the file holds all its texels. Unless it is plain, it must be loaded.
bool tga_is_whole(const ImageFile *file);

// Reads a whole, plain file into `image` on all cores, a few rows at a time. Returns 0, or what input_read does.
int tga_read_plain(Image image, const ImageFile *file, Cpu cpu, Worker *worker);

// Both that and stb_image follow only the vertical half of the origin. This follows the rest.
void tga_orient(Image image, const ImageFile *file);
