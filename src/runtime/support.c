#include "runtime/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

CookStatus cook_fail(CookError *error, CookStatus status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

void *cook_allocate(const CookAllocator *allocator, uint64_t size, CookError *error) {
    const size_t bytes = size ? (size_t)size : 1;
    void *block = NULL;
    if (size <= SIZE_MAX / 2) {
        block = allocator && allocator->allocate ? allocator->allocate(allocator->user, bytes) : malloc(bytes);
    }
    if (!block) {
        cook_fail(error, COOK_ERROR_MEMORY, "out of memory for %.0f bytes", (double)size);
    }
    return block;
}

void cook_release(const CookAllocator *allocator, void *block) {
    if (!allocator || !allocator->allocate) {
        free(block);
    } else if (block && allocator->release) {
        allocator->release(allocator->user, block);
    }
}
