// One compressed piece of a pak.
#pragma once

#include "base/jobs.h"

typedef struct Chunk {
    Bytes stored;      // one zstd frame, or several for a large payload
    uint64_t size;     // of the payload
    uint64_t checksum; // XXH3 of `stored`
} Chunk;

// `level` is zstd's, and `arena` is not the worker's scratch. An empty payload gives an empty chunk.
Chunk chunk_compress(Bytes payload, int level, Arena *arena, Worker *worker);
