// How much of a texture's size its picture needs.
#pragma once

#include "source/image.h"

// How many of the largest mips could go with no visible loss: the next, enlarged by a bilinear filter, shows the same.
// 0 for a texture that is too small to matter.
uint32_t detail_spare_mips(const Image *mips, uint32_t mip_count, Arena *scratch);
