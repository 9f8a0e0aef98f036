// Opens a cooked level and loads its rooms. The library never prints or exits, and keeps no global state.
//
// Any bytes are safe to open. After a successful open or load, every index, range and string in the result is in
// bounds. Calls that take a const level may run on several threads at once; loading and freeing need it alone.
#ifndef COOK_LEVEL_H
#define COOK_LEVEL_H

#include "geometry.h"
#include "material.h"
#include "scene.h"
#include "sight.h"
#include "types.h"

#define COOK_VERSION "0.1.0"
#define COOK_FORMAT_VERSION 1

// Text that the designer attached with <property>.
typedef struct CookProperty {
    CookString name;
    CookString value;
} CookProperty;

// What culling tests. It holds everything that may be drawn, in any pose.
typedef struct CookVolume {
    CookBox box;
    CookSphere sphere;
} CookVolume;

typedef enum CookObjectFlag {
    COOK_OBJECT_MOVES = 1, // its volume's box holds the whole of its motion
} CookObjectFlag;

// The unit of culling: one mesh of a room, or one instance of a model.
typedef struct CookObject {
    CookString name;
    uint32_t room;
    uint32_t geometry;
    CookRange meshes;
    uint32_t instance; // COOK_NONE for a room's own mesh
    uint32_t flags;    // CookObjectFlag bits
    uint32_t triangle_count;
    CookBounds bounds; // of the exported pose, in world space
    CookVolume volume;
    float margin; // how far beyond its meshes world.xml says that it may reach; the volume includes it
} CookObject;

// One direction of a door. A door that opens both ways has a record in each room.
typedef struct CookDoor {
    uint32_t to;
    CookRange properties;
} CookDoor;

// Room N's own meshes are geometry N.
typedef struct CookRoom {
    CookString id;
    CookString file; // relative to the level's folder
    CookRange objects;
    CookRange doors;
    CookRange properties;
    uint32_t triangle_count;
    CookBounds bounds;
    CookVolume volume;
} CookRoom;

typedef struct CookSummary {
    uint32_t axes;        // CookAxes
    uint32_t sphere_kind; // CookSphereKind: where the volumes' spheres came from
    uint32_t depth;       // the world's `depth`, or 0 when it sets none
    CookRange properties;
    CookBounds bounds;
} CookSummary;

// TABLE(record type, array, count, tag in the pak) for each table of the world.
#define COOK_TABLES(TABLE)                                  \
    TABLE(CookSummary, summary, summary_count, "SUMM")      \
    TABLE(char, strings, string_bytes, "TEXT")              \
    TABLE(CookRoom, rooms, room_count, "ROOM")              \
    TABLE(CookDoor, doors, door_count, "DOOR")              \
    TABLE(CookObject, objects, object_count, "OBJS")        \
    TABLE(CookProperty, properties, property_count, "PROP") \
    COOK_GEOMETRY_TABLES(TABLE)                             \
    COOK_MATERIAL_TABLES(TABLE)                             \
    COOK_SCENE_TABLES(TABLE)                                \
    COOK_SIGHT_TABLES(TABLE)

// Everything but vertices and texels, as flat arrays: `rooms` and `room_count`, `objects` and `object_count`, and
// so on for each row of COOK_TABLES. There is exactly one summary.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one for each level
typedef struct CookWorld {
#define COOK_DECLARE_TABLE(Record, array, count, tag) \
    const Record *array;                              \
    uint32_t count;
    COOK_TABLES(COOK_DECLARE_TABLE)
#undef COOK_DECLARE_TABLE
} CookWorld;

typedef struct CookLevel CookLevel;

// Opens a pak by its UTF-8 path, reading only its directory and world. The file stays open until cook_close.
// `allocator` is copied and may be NULL. Returns NULL on failure.
COOK_API CookLevel *cook_open_file(const char *path, const CookAllocator *allocator, CookError *error);

// As cook_open_file. The bytes are not copied: they must outlive the level, and need no alignment.
COOK_API CookLevel *cook_open_memory(const void *bytes, size_t size, const CookAllocator *allocator, CookError *error);

// Frees the level and all that is still loaded. Takes NULL.
COOK_API void cook_close(CookLevel *level);

// Valid until cook_close.
COOK_API const CookWorld *cook_world(const CookLevel *level);

static inline const char *cook_string(const CookWorld *world, CookString text) {
    return world->strings + text;
}

// The room with this id, or COOK_NONE.
COOK_API uint32_t cook_find_room(const CookWorld *world, const char *id);

// The value of the named property in a range, such as a room's `properties`, or NULL.
COOK_API const char *cook_find_property(const CookWorld *world, CookRange properties, const char *name);

// Loads a room's geometry, that of the models placed in it, and their textures. What another loaded room already
// holds is shared. A failed load leaves nothing behind; loading a loaded room, or freeing a free one, does nothing.
COOK_API CookStatus cook_load_room(CookLevel *level, uint32_t room, CookError *error);
COOK_API void cook_free_room(CookLevel *level, uint32_t room);

// NULL while it is not loaded.
COOK_API const CookGeometryData *cook_geometry_data(const CookLevel *level, uint32_t geometry);
COOK_API const CookTextureData *cook_texture_data(const CookLevel *level, uint32_t texture);

// One piece at a time, for a renderer that uploads it and lets it go. Pair each successful load with one free.
// A load returns NULL on failure.
COOK_API const CookGeometryData *cook_load_geometry(CookLevel *level, uint32_t geometry, CookError *error);
COOK_API void cook_free_geometry(CookLevel *level, uint32_t geometry);
COOK_API const CookTextureData *cook_load_texture(CookLevel *level, uint32_t texture, CookError *error);
COOK_API void cook_free_texture(CookLevel *level, uint32_t texture);

// For loader threads: a copy that the level does not keep. It is one block of `allocator`, which may be NULL, and is
// the caller's to release. The call's working memory comes from there too. Returns NULL on failure.
COOK_API CookGeometryData *cook_read_geometry(const CookLevel *level, uint32_t geometry, const CookAllocator *allocator,
                                              CookError *error);
COOK_API CookTextureData *cook_read_texture(const CookLevel *level, uint32_t texture, const CookAllocator *allocator,
                                            CookError *error);

typedef enum CookChunkKind {
    COOK_CHUNK_WORLD,
    COOK_CHUNK_GEOMETRY,
    COOK_CHUNK_TEXTURE,
} CookChunkKind;

typedef struct CookChunkInfo {
    uint64_t stored_size; // bytes in the pak
    uint64_t checksum;    // equal for equal stored bytes, in this pak or another
} CookChunkInfo;

// Zeroes when there is no such chunk.
COOK_API CookChunkInfo cook_chunk_info(const CookLevel *level, CookChunkKind kind, uint32_t index);
COOK_API uint64_t cook_pak_size(const CookLevel *level);

// Reads, checks and decodes every chunk, keeping none of them.
COOK_API CookStatus cook_verify(const CookLevel *level, CookError *error);

#endif
