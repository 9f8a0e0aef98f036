// Where a pak's bytes are: an open file, or the caller's memory.
#pragma once

#include "cook/types.h"

typedef struct Storage {
    const uint8_t *memory;
    uint64_t size;
    bool is_file;
    intptr_t file; // a descriptor, or a Windows handle
} Storage;

// Others may replace or delete the file while it is open; this keeps reading the bytes that it opened.
CookStatus cook_storage_open(Storage *storage, const char *path, CookError *error);
void cook_storage_close(const Storage *storage);

// The range must lie within `size`.
CookStatus cook_storage_read(const Storage *storage, uint64_t offset, void *buffer, size_t size, CookError *error);
