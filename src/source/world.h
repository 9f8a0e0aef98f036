// The world.xml reader. Coordinates are in the source's axes.
#pragma once

#include "base/diagnostics.h"
#include "cook/material.h"

typedef struct WorldProperty {
    const char *name;
    const char *value;
} WorldProperty;

typedef LIST(WorldProperty) WorldProperties;

typedef struct WorldDoor {
    const char *from, *to; // room ids, as written
    uint32_t line;
    bool one_way;
    WorldProperties properties;
} WorldDoor;

typedef struct WorldRoom {
    const char *id;
    const char *file; // as written; "" when it is missing, which has been reported
    uint32_t line;
    WorldProperties properties;
} WorldRoom;

typedef struct World {
    const char *path;   // of world.xml, or of the lone ASE file
    const char *folder; // that paths are relative to
    uint32_t line;
    const char *textures; // as written; NULL when absent
    uint32_t depth;       // 0 when absent
    LIST(WorldRoom) rooms;
    LIST(WorldDoor) doors;
    WorldProperties properties;
} World;

// Any bytes are safe, and no other file or address is opened. Returns false when nothing could be read; after a
// lesser fault it reports, keeps what it can and returns true, so that one run shows every problem.
bool world_read(World *world, const char *path, Bytes bytes, Arena *arena, Diagnostics *diagnostics);

// The one-room world of a lone ASE file.
World world_of_ase(const char *path, Arena *arena);
