// The pak's container, shared by its writer and its reader. docs/format.md describes it.
#pragma once

#include "cook/level.h"

#include <assert.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Records are read and written in place, which needs a little-endian processor."
#endif

// The high bit and the line ending show a copy that was made as text.
#define PAK_MAGIC "\211COOK\r\n\032"

#define PAK_TAG_WORLD "WRLD"
#define PAK_TAG_GEOMETRY "GEOM"
#define PAK_TAG_TEXTURE "TEXR"

enum {
    PAK_CHUNK_REQUIRED = 1, // a reader that does not know the tag must refuse the pak
    PAK_TABLE_ALIGNMENT = 8,
    PAK_MAX_CHUNKS = 1 << 20,
    PAK_MAX_WORLD_SIZE = 1 << 30,
};

typedef struct PakHeader {
    char magic[8];
    uint32_t version;
    uint32_t chunk_count;
    uint64_t file_size;
    uint64_t checksum; // XXH3 of the directory that follows
} PakHeader;

typedef struct PakEntry {
    char tag[4];
    uint32_t flags;
    uint64_t offset;
    uint64_t stored_size;
    uint64_t size;
    uint64_t checksum; // XXH3 of the stored bytes
} PakEntry;

// The world's payload is a uint64_t count of these, then these, then the tables.
typedef struct PakTable {
    char tag[4];
    uint32_t record_size;
    uint32_t count;
    uint32_t offset; // from the start of the payload
} PakTable;

static_assert(sizeof(PakHeader) == 32, "the header has no padding");
static_assert(sizeof(PakEntry) == 40, "a directory entry has no padding");
static_assert(sizeof(PakTable) == 16, "a table entry has no padding");
static_assert(sizeof(CookBounds) == 72, "bounds are 18 floats");
static_assert(sizeof(CookSummary) == 92, "changing a record changes the format");
static_assert(sizeof(CookRoom) == 148, "changing a record changes the format");
static_assert(sizeof(CookDoor) == 12, "changing a record changes the format");
static_assert(sizeof(CookObject) == 148, "changing a record changes the format");
static_assert(sizeof(CookProperty) == 8, "changing a record changes the format");
