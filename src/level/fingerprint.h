// A hash of the very bytes that an input's readers saw, however they cut it up. A file can be saved over while it is
// cooked, and the result must then not be kept under the hash of either version.
#pragma once

#include "base/file.h"
#include "base/jobs.h"
#include "level/hash.h"

typedef struct Fingerprint Fingerprint;

// From now on, every input_read of `input`, or of a copy of it, counts towards the hash.
Fingerprint *fingerprint_start(Input *input, Arena *arena);

// Reads whatever has not been read yet, on all cores. Returns 0, or an error as input_read does: INPUT_CHANGED when two
// reads of one part differed. It may be called before the input is used, and again after.
int fingerprint_finish(Fingerprint *fingerprint, XXH128_hash_t *hash, Worker *worker);
