// Reads an ASE file into tokens on all cores. The text passes through a window that fits the cache, and is not kept.
#pragma once

#include "source/ase_tokens.h"

typedef struct AseScan AseScan;

typedef struct AseSegments {
    const AseSegment *items;
    size_t count; // 0 at the end of the file
} AseSegments;

// NULL, having reported why, when the file is not text that could be ASE.
AseScan *ase_scan_start(const Input *input, Cpu cpu, AsePool *pool, Worker *worker, Diagnostics *diagnostics);

// Reads on for one round, so that a file that is far past a limit is refused before all of it is in memory.
// Returns false, having reported why, when the text cannot be read.
bool ase_scan_more(AseScan *scan, AseSegments *segments, Worker *worker, Diagnostics *diagnostics);
