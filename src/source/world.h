// The world.xml reader. Coordinates are in the source's axes.
#pragma once

#include "base/diagnostics.h"
#include "source/texture_rule.h"

typedef struct WorldProperty {
    const char *name;
    const char *value;
    uint32_t line;
} WorldProperty;

// No two have the same name.
typedef LIST(WorldProperty) WorldProperties;

typedef struct WorldDoor {
    const char *from, *to; // room ids, as written
    uint32_t line;
    bool one_way;
    bool has_box;
    CookBox box; // the opening, as the designer states it; min <= max
    WorldProperties properties;
} WorldDoor;

typedef enum WorldBounding {
    WORLD_BOUNDING_AUTO, // none was given
    WORLD_BOUNDING_STATIC,
    WORLD_BOUNDING_STATIC_SUBTREE,
    WORLD_BOUNDING_DYNAMIC,
} WorldBounding;

// What the designer says of the volume that an object or an instance is culled by.
typedef struct WorldBounds {
    uint32_t mode;               // WorldBounding
    bool has_sphere, has_margin; // never both
    CookSphere sphere;           // in world space
    float margin;
} WorldBounds;

// Settings for every node of this name in a room's or a model's file. No two of one file have the same name.
typedef struct WorldObject {
    const char *name;
    uint32_t line;
    WorldBounds bounds; // in a model, only the mode
} WorldObject;

typedef LIST(WorldObject) WorldObjects;

typedef struct WorldModel {
    const char *id;
    const char *file; // as for a room
    uint32_t line;
    WorldObjects objects;
} WorldModel;

typedef struct WorldInstance {
    const char *name; // the model's id when none is given
    const char *model_id;
    uint32_t model; // always an index into the world's models: an instance of an unknown one is reported and dropped
    uint32_t line;
    CookVec3 position, rotation, scale; // finite; the rotation is in degrees, and no scale is 0
    WorldBounds bounds;
    WorldProperties properties;
} WorldInstance;

typedef struct WorldRoom {
    const char *id;
    const char *file; // as written; "" when it is missing, which has been reported
    uint32_t line;
    WorldObjects objects;
    LIST(WorldInstance) instances;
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
    LIST(WorldModel) models;
    LIST(TextureRule) texture_rules; // in file order
    WorldProperties properties;
} World;

// Any bytes are safe, and no other file or address is opened. Returns false when nothing could be read; after a
// lesser fault it reports, keeps what it can and returns true, so that one run shows every problem.
bool world_read(World *world, const char *path, Bytes bytes, Arena *arena, Diagnostics *diagnostics);

// The one-room world of a lone ASE file.
World world_of_ase(const char *path, Arena *arena);
