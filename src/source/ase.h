// The ASE reader: bytes in, plain structs out. Values are as the file has them: Z up, right-handed, V up.
#pragma once

#include "base/file.h"
#include "base/jobs.h"
#include "base/settings.h"
#include "cook/material.h"
#include "cook/scene.h"

// The limits of one file; docs/ase.md lists them.
#define ASE_MAX_FILE_BYTES (4000ULL << 20)
#define ASE_MAX_COORDINATE 1e30F
enum {
    ASE_MAX_FACES = 1 << 26,
    ASE_MAX_LINE_BYTES = 64 << 20,
    ASE_MAX_NAME_BYTES = 4096,
    ASE_MAX_NESTING = 64,
    ASE_MAX_NODES = 1000000,
    ASE_MAX_MATERIALS = 1000000,
    ASE_MAX_KEYS = 4000000, // once curves are turned into straight steps
};

// The offset of zero-terminated UTF-8 in AseScene.text; 0 is "".
typedef uint32_t AseText;

typedef struct AseMap {
    AseText bitmap; // as written; 0 when the slot is empty or names no image
    uint32_t line;
    float amount;
    float offset[2], tiling[2], angle;
    uint32_t inverted; // 1 when the map is to be used as one minus the image
} AseMap;

typedef struct AseMaterial {
    AseText name;
    uint32_t line;
    float diffuse[3], specular[3]; // sRGB
    float shine, shine_strength, transparency, self_illumination;
    uint32_t two_sided;
    AseMap maps[COOK_MAP_COUNT]; // COOK_MAP_NORMAL is MAP_BUMP
    // The first map that names an image and is of a kind that is not cooked: its tag, image and line, or zeroes.
    AseText skipped_map, skipped_bitmap;
    uint32_t skipped_line;
    CookRange submaterials; // in order of slot; where slots are empty, one more at the end stands in for them
    uint32_t slot_count;    // what a face's material id is taken modulo
    uint32_t slot;          // its own, in the material above it
} AseMaterial;

typedef struct AseNode {
    AseText name, parent;
    uint32_t line;
    uint32_t kind;     // CookNodeKind
    uint32_t material; // valid for every node that has a mesh, since one that names none is given one
    uint32_t group;    // the node of the GROUP around it, or COOK_NONE
    uint32_t settings; // its light or camera, or COOK_NONE
    uint32_t placed;   // 1 when the file gives its matrix
    CookMatrix matrix; // from the node's space to the world
    // In its parent's space, and already in the form of the pak. Any track may be empty.
    CookAnimation animation;
} AseNode;

// In seconds.
typedef struct AseTiming {
    float start, end; // equal when the file gives no range
    float exported;   // the time of the matrices and vertices
} AseTiming;

// All of a file but its meshes. The arrays hold no pointers and no padding, so they can be stored as they are.
// There is one timing. A light's colour is sRGB.
#define ASE_SCENE_ARRAYS(ARRAY)                   \
    ARRAY(char, text, text_bytes)                 \
    ARRAY(AseNode, nodes, node_count)             \
    ARRAY(AseMaterial, materials, material_count) \
    ARRAY(CookLight, lights, light_count)         \
    ARRAY(CookSceneCamera, cameras, camera_count) \
    ARRAY(CookKey, keys, key_count)               \
    ARRAY(AseTiming, timing, timing_count)

typedef struct AseScene {
#define ASE_DECLARE_ARRAY(Record, array, count) \
    const Record *array;                        \
    uint32_t count;
    ASE_SCENE_ARRAYS(ASE_DECLARE_ARRAY)
#undef ASE_DECLARE_ARRAY
} AseScene;

typedef struct AseCorners {
    uint32_t index[3];
} AseCorners;

typedef struct AseFace {
    AseCorners positions;
    uint32_t smoothing;   // a bit for each group; 0 is flat
    uint32_t material_id; // see ase_face_material
} AseFace;

typedef struct AseUv {
    float u, v;
} AseUv;

// Every index is in range. Positions, UVs and colours are finite.
typedef struct AseMesh {
    uint32_t node;
    uint32_t position_count, face_count, uv_count, colour_count;
    const CookVec3 *positions; // in world space
    const AseFace *faces;
    const AseUv *uvs;
    const AseCorners *uv_faces; // one for each face, or NULL
    const CookVec3 *colours;
    const AseCorners *colour_faces; // one for each face, or NULL
    // NULL, or three for each face in A, B, C order, in whichever space the exporter used. One that the file
    // omits or spells as NaN is zero.
    const CookVec3 *normals;
} AseMesh;

typedef struct AseFile {
    const char *path;
    AseScene scene;
    const AseMesh *meshes; // in file order
    uint32_t mesh_count;
} AseFile;

// The scene goes in `arena`, and the meshes, which are far larger, in the worker's scratch. Any bytes are safe.
// Returns false, having reported why, when the file cannot be used.
bool ase_read(AseFile *file, const Input *input, const Settings *settings, Arena *arena, Worker *worker,
              Diagnostics *diagnostics);

// The material, with no submaterials of its own, that a face of a mesh with `material` is drawn with.
uint32_t ase_face_material(const AseScene *scene, uint32_t material, uint32_t material_id);

static inline const char *ase_text(const AseScene *scene, AseText text) {
    return scene->text + text;
}
