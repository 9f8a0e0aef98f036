// A pak as a directory of checked, compressed chunks.
#pragma once

#include "runtime/format.h"
#include "runtime/storage.h"

typedef struct Archive {
    CookAllocator allocator;
    Storage storage;
    PakEntry *entries;
    uint32_t entry_count;
} Archive;

// Reads the directory of an archive whose allocator and storage are set. Close it whether or not this succeeds.
CookStatus cook_archive_open(Archive *archive, CookError *error);
void cook_archive_close(const Archive *archive);

// Gives the entry's `size` bytes in a block of `allocator`, refusing more than `limit`. Threads may share the archive.
CookStatus cook_archive_read(const Archive *archive, const PakEntry *entry, uint64_t limit,
                             const CookAllocator *allocator, uint8_t **payload, CookError *error);

// Checks the stored bytes against their checksum, without decoding them.
CookStatus cook_archive_check(const Archive *archive, const PakEntry *entry, CookError *error);

bool cook_entry_is(const PakEntry *entry, const char *tag);
