#include "export/glb.h"

#include "base/vector.h"

#include <string.h>

// OpenGL's numbers, which glTF uses.
enum {
    TYPE_U16 = 5123,
    TYPE_U32 = 5125,
    TYPE_FLOAT = 5126,
    TARGET_VERTICES = 34962,
    TARGET_INDICES = 34963,
};

typedef struct ChunkHeader {
    uint32_t size;
    char type[4];
} ChunkHeader;

typedef struct FileHeader {
    char magic[4];
    uint32_t version, size;
    ChunkHeader json;
} FileHeader;

Glb glb_create(Arena *arena) {
    const Glb glb = {.arena = arena, .root = cJSON_CreateObject()};
    cJSON *asset = glb_object(glb.root, "asset");
    json_add(asset, "version", json_text("2.0"));
    json_add(asset, "generator", json_text("cook"));
    return glb;
}

cJSON *glb_array(cJSON *object, const char *key) {
    cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return member ? member : json_add(object, key, cJSON_CreateArray());
}

cJSON *glb_object(cJSON *object, const char *key) {
    cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return member ? member : json_add(object, key, cJSON_CreateObject());
}

cJSON *glb_extension(Glb *glb, cJSON *object, const char *name) {
    cJSON *used = glb_array(glb->root, "extensionsUsed");
    const cJSON *listed = used->child;
    while (listed && strcmp(listed->valuestring, name) != 0) {
        listed = listed->next;
    }
    if (!listed) {
        json_add(used, NULL, json_text(name));
    }
    return glb_object(glb_object(object, "extensions"), name);
}

uint32_t glb_add(Glb *glb, GlbArray array, cJSON *item) {
    static const char *const names[GLB_ARRAY_COUNT] = {"nodes",  "meshes",  "materials", "textures",   "samplers",
                                                       "images", "cameras", "accessors", "bufferViews"};
    if (!glb->arrays[array]) {
        glb->arrays[array] = glb_array(glb->root, names[array]);
    }
    json_add(glb->arrays[array], NULL, item);
    return glb->counts[array]++;
}

// Fills up to a multiple of four bytes, from three at `filler`. Returns the size with the filling.
static size_t push_padded(Arena *arena, GlbPieces *pieces, Bytes bytes, const char *filler) {
    const size_t padding = (4 - bytes.size % 4) % 4;
    LIST_PUSH(arena, pieces, bytes);
    if (padding) {
        LIST_PUSH(arena, pieces, (Bytes){(const uint8_t *)filler, padding});
    }
    return bytes.size + padding;
}

static uint32_t add_view(Glb *glb, Bytes bytes, int target) {
    cJSON *view = cJSON_CreateObject();
    json_add(view, "buffer", json_integer(0));
    json_add(view, "byteOffset", json_integer((int64_t)glb->buffer_size));
    json_add(view, "byteLength", json_integer((int64_t)bytes.size));
    if (target) {
        json_add(view, "target", json_integer(target));
    }
    glb->buffer_size += push_padded(glb->arena, &glb->buffer, bytes, "\0\0");
    return glb_add(glb, GLB_BUFFER_VIEWS, view);
}

uint32_t glb_add_view(Glb *glb, Bytes bytes) {
    return add_view(glb, bytes, 0);
}

static cJSON *accessor_of(uint32_t view, int component_type, uint32_t count, unsigned width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    cJSON *accessor = cJSON_CreateObject();
    json_add(accessor, "bufferView", json_integer(view));
    json_add(accessor, "componentType", json_integer(component_type));
    json_add(accessor, "count", json_integer(count));
    json_add(accessor, "type", json_text(types[width - 1]));
    return accessor;
}

static void add_range(cJSON *accessor, const float *values, uint32_t count, unsigned width) {
    float least[4] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    float most[4] = {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < count; i++) {
        for (unsigned k = 0; k < width; k++) {
            least[k] = min_float(least[k], values[i * width + k]);
            most[k] = max_float(most[k], values[i * width + k]);
        }
    }
    json_add(accessor, "min", json_floats(least, width));
    json_add(accessor, "max", json_floats(most, width));
}

uint32_t glb_add_floats(Glb *glb, GlbUse use, const float *values, uint32_t count, unsigned width) {
    const Bytes bytes = {(const uint8_t *)values, (size_t)count * width * sizeof *values};
    const uint32_t view = add_view(glb, bytes, use == GLB_POSITIONS || use == GLB_ATTRIBUTE ? TARGET_VERTICES : 0);
    cJSON *accessor = accessor_of(view, TYPE_FLOAT, count, width);
    if (use == GLB_POSITIONS || use == GLB_KEY_TIMES) {
        add_range(accessor, values, count, width);
    }
    return glb_add(glb, GLB_ACCESSORS, accessor);
}

uint32_t glb_add_indices(Glb *glb, const void *indices, uint32_t count, unsigned index_size) {
    const uint32_t view = add_view(glb, (Bytes){indices, (size_t)count * index_size}, TARGET_INDICES);
    return glb_add(glb, GLB_ACCESSORS, accessor_of(view, index_size == 2 ? TYPE_U16 : TYPE_U32, count, 1));
}

GlbPieces glb_finish(Glb *glb) {
    Arena *arena = glb->arena;
    if (glb->buffer_size) {
        cJSON *buffer = json_add(glb_array(glb->root, "buffers"), NULL, cJSON_CreateObject());
        json_add(buffer, "byteLength", json_integer((int64_t)glb->buffer_size));
    }
    const char *json = cJSON_PrintUnformatted(glb->root);
    if (!json) {
        return (GlbPieces){0}; // cJSON stops at 2 GB
    }

    GlbPieces file = {0};
    FileHeader *header = ARENA_ARRAY(arena, FileHeader, 1);
    LIST_PUSH(arena, &file, (Bytes){(const uint8_t *)header, sizeof *header});
    const size_t json_size = push_padded(arena, &file, (Bytes){(const uint8_t *)json, strlen(json)}, "   ");
    uint64_t size = sizeof *header + json_size;
    if (glb->buffer_size) {
        const ChunkHeader binary = {(uint32_t)glb->buffer_size, "BIN"};
        LIST_PUSH(arena, &file, (Bytes){arena_copy(arena, &binary, 1, sizeof binary), sizeof binary});
        for (uint32_t i = 0; i < glb->buffer.count; i++) {
            LIST_PUSH(arena, &file, glb->buffer.items[i]);
        }
        size += sizeof binary + glb->buffer_size;
    }
    *header = (FileHeader){{'g', 'l', 'T', 'F'}, 2, (uint32_t)size, {(uint32_t)json_size, {'J', 'S', 'O', 'N'}}};
    return size <= UINT32_MAX ? file : (GlbPieces){0};
}
