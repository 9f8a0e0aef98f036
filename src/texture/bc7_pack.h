// Lays out the bits of a BC7 block of one or two subsets.
#pragma once

#include <stdint.h>

typedef struct Bc7Block {
    uint32_t mode; // not 0 or 2
    uint32_t partition, rotation, selector;
    // For each subset, two endpoints with a byte for each channel. A code includes its low bit, in modes that have one.
    uint32_t ends[2][2];
    // For colour, then for alpha where that has its own: the indices of rows 0 and 2, then of rows 1 and 3, each row
    // in 16 bits. An anchor's top bit may be set.
    uint32_t rows[2][2];
} Bc7Block;

void bc7_pack(uint8_t bytes[16], const Bc7Block *block);

// A block that is exactly this colour all over.
void bc7_pack_flat(uint8_t bytes[16], const uint8_t rgba[4]);
