// The files of a cache's folder: each is a list of parts under a checksum, named by a hash.
#pragma once

#include "base/diagnostics.h"
#include "level/hash.h"

enum {
    ENTRY_MAX_PARTS = 64,
};

typedef struct Entry {
    Bytes parts[ENTRY_MAX_PARTS];
    size_t part_count;
} Entry;

typedef enum EntryState {
    ENTRY_ABSENT,
    ENTRY_DAMAGED,
    ENTRY_WHOLE,
} EntryState;

// The parts are aligned to 16 bytes. Reading an entry counts as using it.
EntryState entry_read(Entry *entry, Arena *arena, const char *folder, XXH128_hash_t id);

// Returns NULL, or why it could not.
const char *entry_write(const Entry *entry, Arena *arena, const char *folder, XXH128_hash_t id);

// The room that it takes, or a little more.
uint64_t entry_size(const Entry *entry);

// Takes note of `added` bytes of new entries. Past the limit, removes those used longest ago, and what a killed cook
// left. No other file is touched.
void entries_trim(Arena *arena, const char *folder, uint64_t added, uint64_t limit);
