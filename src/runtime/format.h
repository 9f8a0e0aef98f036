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

// Records are stored as they lie in memory, with no padding.
#define STORED_IN(bytes, Record) static_assert(sizeof(Record) == (bytes), "changing a record changes the format")
STORED_IN(32, PakHeader);
STORED_IN(40, PakEntry);
STORED_IN(16, PakTable);
STORED_IN(72, CookBounds);
STORED_IN(92, CookSummary);
STORED_IN(148, CookRoom);
STORED_IN(12, CookDoor);
STORED_IN(148, CookObject);
STORED_IN(8, CookProperty);
STORED_IN(24, CookVertex);
STORED_IN(12, CookDraw);
STORED_IN(40, CookMesh);
STORED_IN(24, CookGeometry);
STORED_IN(28, CookTexture);
STORED_IN(28, CookSampler);
STORED_IN(144, CookMaterial);
STORED_IN(20, CookHierarchy);
STORED_IN(172, CookNode);
STORED_IN(32, CookAnimation);
STORED_IN(20, CookKey);
STORED_IN(76, CookLight);
STORED_IN(44, CookSceneCamera);
STORED_IN(80, CookModel);
STORED_IN(68, CookInstance);
STORED_IN(36, CookOpening);
STORED_IN(20, CookZone);
STORED_IN(48, CookPortal);
STORED_IN(28, CookContent);
STORED_IN(48, CookCrack);
STORED_IN(24, CookSplit);
STORED_IN(32, CookBoxNode);
STORED_IN(40, CookFloor);
#undef STORED_IN
