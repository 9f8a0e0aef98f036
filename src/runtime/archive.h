// A pak as a directory of checked, compressed chunks.
#pragma once

#include "runtime/format.h"
#include "runtime/storage.h"

typedef struct Archive {
    CookAllocator allocator;
    Storage storage;
    PakEntry *entries;
    uint32_t entry_count;
    struct ZSTD_DCtx_s *decoder; // at the start of its own block
} Archive;

// Reads the directory of an archive whose allocator and storage are set. Close it whether or not this succeeds.
CookStatus cook_archive_open(Archive *archive, CookError *error);
void cook_archive_close(const Archive *archive);

// Gives the entry's `size` bytes in a block for the caller to release, refusing more than `limit`.
CookStatus cook_archive_read(Archive *archive, const PakEntry *entry, uint64_t limit, uint8_t **payload,
                             CookError *error);

// Checks the stored bytes against their checksum, without decoding them.
CookStatus cook_archive_check(const Archive *archive, const PakEntry *entry, CookError *error);

bool cook_entry_is(const PakEntry *entry, const char *tag);
