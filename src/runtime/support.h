// Errors and memory, for every part of the library.
#pragma once

#include "cook/level.h"

// Fills in `error` unless it is NULL, and returns `status`.
#if defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
CookStatus
cook_fail(CookError *error, CookStatus status, const char *format, ...);

// The allocator that the level was opened with.
const CookAllocator *cook_allocator(const CookLevel *level);

// One of `part_count` shares of cook_verify. Each takes a run of chunks, so the first that fails has its error.
CookStatus cook_verify_part(const CookLevel *level, uint32_t part, uint32_t part_count, CookError *error);

// A NULL allocator is malloc and free. Returns NULL, having filled in `error`, when the allocator does or the size does
// not fit a size_t.
void *cook_allocate(const CookAllocator *allocator, uint64_t size, CookError *error);

// Takes NULL.
void cook_release(const CookAllocator *allocator, void *block);
