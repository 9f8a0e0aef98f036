// Lays a finished build out as a pak.
#pragma once

#include "level/build.h"

// The file's bytes, in pieces that point into the build.
typedef struct Pak {
    const Bytes *pieces;
    size_t piece_count;
    uint64_t size;
} Pak;

// Returns false, having reported it, for a level past the format's limits.
bool pak_assemble(Pak *pak, Build *build);

Bytes pak_join(const Pak *pak, Arena *arena);
