// The state of one cook. Each stage of pipeline.c reads what earlier ones left here and adds its own part.
#pragma once

#include "cook/level.h"
#include "level/chunk.h"
#include "level/door_graph.h"
#include "mesh/geometry.h"
#include "source/finder.h"

// One ASE file, cooked. Asset N becomes geometry N: the rooms come first, in order.
typedef struct Asset {
    const char *path; // NULL when the file is missing; an asset that failed has no meshes
    Place named_at;
    AseScene scene;
    Geometry geometry;
    Chunk chunk;
    uint32_t *materials; // the level's material for each one of the scene that a draw uses
} Asset;

// The world's tables while they grow: a LIST for each row of COOK_TABLES.
typedef struct Tables {
#define DECLARE_LIST(Record, array, count, tag) LIST(Record) array;
    COOK_TABLES(DECLARE_LIST)
#undef DECLARE_LIST
    Names string_offsets;
} Tables;

typedef struct Build {
    const Settings *settings;
    Arena *arena; // shared between threads; lasts as long as the result
    Worker *worker;
    Diagnostics *diagnostics;

    World world;
    Finder *finder;
    DoorGraph graph;
    LIST(Asset) assets;
    Tables tables;
    LIST(Chunk) texture_chunks;         // one for each texture
    LIST(Cloud) clouds;                 // the placed points of each mesh of each object, in order
    LIST(uint32_t) first_clouds;        // of each object
    const struct WorstView *worst_view; // once it has been wanted
    Texts inputs;                       // every file that was read
} Build;

// Stores text in the world, once.
CookString build_string(Build *build, const char *text);

CookRange build_properties(Build *build, const WorldProperties *properties);

// The tables as they stand, as the runtime would show them. Valid until one of them grows.
CookWorld build_world(const Build *build);

// One for each of the object's meshes.
static inline Cloud *build_clouds_of(const Build *build, uint32_t object) {
    return build->clouds.count ? build->clouds.items + build->first_clouds.items[object] : NULL;
}
