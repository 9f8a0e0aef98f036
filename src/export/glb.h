// A binary glTF 2.0 file while it is being built: its JSON, and the pieces of its one buffer.
#pragma once

#include "base/json.h"

typedef enum GlbArray {
    GLB_NODES,
    GLB_MESHES,
    GLB_MATERIALS,
    GLB_TEXTURES,
    GLB_SAMPLERS,
    GLB_IMAGES,
    GLB_CAMERAS,
    GLB_ACCESSORS,
    GLB_BUFFER_VIEWS,
    GLB_ARRAY_COUNT,
} GlbArray;

// What a buffer view holds, in OpenGL's numbers.
typedef enum GlbTarget {
    GLB_OTHER,
    GLB_VERTICES = 34962,
    GLB_INDICES = 34963,
} GlbTarget;

typedef enum GlbComponent {
    GLB_U16 = 5123,
    GLB_U32 = 5125,
    GLB_FLOAT = 5126,
} GlbComponent;

// `count` elements of `width` components each, from `offset` bytes into a view.
typedef struct GlbAccessor {
    uint32_t view;
    uint64_t offset;
    GlbComponent component;
    uint32_t count, width;
    bool has_range; // glTF wants one for positions and for the times of keys
    float least[3], most[3];
} GlbAccessor;

// Sets the range, from the accessor's own elements.
void glb_measure(GlbAccessor *accessor, const float *values);

typedef LIST(Bytes) GlbPieces;

typedef struct Glb {
    Arena *arena; // cJSON must be using it
    cJSON *root;
    cJSON *arrays[GLB_ARRAY_COUNT]; // NULL until needed, since glTF allows no empty array
    uint32_t counts[GLB_ARRAY_COUNT];
    GlbPieces buffer;
    uint64_t buffer_size;
} Glb;

Glb glb_create(Arena *arena);

// The member of an object, made an empty array or object if it is absent. The key is not copied.
cJSON *glb_array(cJSON *object, const char *key);
cJSON *glb_object(cJSON *object, const char *key);

// The object for an extension within `object`. The file then lists the extension as used.
cJSON *glb_extension(Glb *glb, cJSON *object, const char *name);

// Each returns the index of what it adds. Data is not copied, and must last as long as the arena.
uint32_t glb_add(Glb *glb, GlbArray array, cJSON *item);
uint32_t glb_add_view(Glb *glb, GlbTarget target, Bytes bytes, uint32_t stride); // a stride is for vertices only
uint32_t glb_add_accessor(Glb *glb, const GlbAccessor *accessor);

// The whole file, or no pieces if it would pass the format's limit of 4 GB.
GlbPieces glb_finish(Glb *glb);
