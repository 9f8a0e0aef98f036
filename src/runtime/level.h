// What an open level is made of.
#pragma once

#include "runtime/archive.h"

// A geometry or a texture.
typedef struct Piece {
    const PakEntry *entry;
    void *block; // its CookGeometryData or CookTextureData, then what that points at; NULL when it is not loaded
    uint64_t users;
} Piece;

struct CookLevel {
    Archive archive;
    const PakEntry *world_entry;
    uint8_t *world_payload;
    CookWorld world;
    Piece *pieces; // the geometries, then the textures
    bool *rooms_loaded;
};
