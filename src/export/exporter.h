// The state of one export. Each step of gltf.c reads what earlier ones left here and adds its own part.
#pragma once

#include "base/jobs.h"
#include "cook/level.h"
#include "export/glb.h"
#include "export/parts.h"

// One glTF animation sampler for each of these that a node uses.
typedef enum Motion {
    MOTION_TRANSLATION,
    MOTION_ROTATION,
    MOTION_SCALE,
    MOTION_INTO_AXES, // the last two are for a node whose scale is not along its own axes
    MOTION_OUT_OF_AXES,
    MOTION_COUNT,
} Motion;

// What all the instances of one of the level's nodes share.
typedef struct ExportedNode {
    bool placed; // false in a model that has no instance
    bool keyed;  // its own keys or a child's depend on its frame
    Parts local;
    CookMatrix matrix; // to the space of its room or model, as a viewer will work it out
    LIST(uint32_t) meshes;
    // Not every reader swaps front and back under a mirror, so its meshes then hang on a child that mirrors X back.
    bool mirrors;
    uint32_t samplers[MOTION_COUNT]; // COOK_NONE for what does not move
} ExportedNode;

typedef struct Exporter {
    Glb glb;
    const CookLevel *level;
    const CookWorld *world;
    Arena *arena; // shared
    Worker *worker;
    CookError *error;
    CookMatrix to_gltf;  // from the level's axes; it is a mirror for `d3d`
    ExportedNode *nodes; // one for each of the world's
    float linear[256];   // for each sRGB byte
    cJSON *animation;    // NULL until something moves
} Exporter;

// The same map, between points in glTF's axes.
static inline CookMatrix exporter_matrix(const Exporter *exporter, const CookMatrix *matrix) {
    const CookMatrix from_gltf = matrix_inverse(&exporter->to_gltf);
    const CookMatrix half = matrix_then(&from_gltf, matrix);
    return matrix_then(&half, &exporter->to_gltf);
}

// Whether the map is sampled anywhere but at the vertices' own UVs.
static inline bool map_is_moved(const CookMap *map) {
    const float *u = map->transform[0];
    const float *v = map->transform[1];
    return u[0] != 1 || u[1] != 0 || u[2] != 0 || v[0] != 0 || v[1] != 1 || v[2] != 0;
}

static inline void map_uv(const CookMap *map, float u, float v, float out[2]) {
    for (int row = 0; row < 2; row++) {
        out[row] = map->transform[row][0] * u + map->transform[row][1] * v + map->transform[row][2];
    }
}

// A share of a colour, kept within glTF's range.
cJSON *export_colour(const float rgb[3], float share);

// For reading chunks into an arena, which frees them all at once.
CookAllocator export_allocator(Arena *arena);

// Those that return false have filled in `error`.

// glTF material N is the level's material N.
bool export_materials(Exporter *exporter);

// Fills in `samplers`.
void export_samplers(Exporter *exporter);

// Fills in `meshes`.
bool export_meshes(Exporter *exporter);

// The scene: each room, with its own hierarchy and a copy of its model's for each instance.
void export_scene(Exporter *exporter);
