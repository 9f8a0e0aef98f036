// Running out of memory. Every cooker allocation belongs to an arena, so a failed one can abandon the work in hand
// and leak nothing; no caller tests for NULL.
#pragma once

#include <stdbool.h>

// Calls work(context), and returns false if it was abandoned.
bool guard_run(void (*work)(void *context), void *context);

// Returns from this thread's innermost guard_run. Hold no lock, and give other resources to arena_defer.
_Noreturn void guard_out_of_memory(void);

// For what a library allocates: returns `block` unless it is NULL.
static inline void *guard_allocated(void *block) {
    if (!block) {
        guard_out_of_memory();
    }
    return block;
}
