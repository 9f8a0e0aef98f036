// Reads an ASE file into tokens on all cores. The text passes through a window that fits the cache, and is not kept.
#pragma once

#include "source/ase_tokens.h"

// Sets `cursor` before the first token. Returns false, having reported why, when the file cannot be read as text.
bool ase_scan(AseCursor *cursor, const Input *input, Cpu cpu, AsePool *pool, Worker *worker, Diagnostics *diagnostics);
