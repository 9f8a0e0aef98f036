#include "export/glb.h"

#include "base/vector.h"

#include <string.h>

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

uint32_t glb_add_view(Glb *glb, GlbTarget target, Bytes bytes, uint32_t stride) {
    cJSON *view = cJSON_CreateObject();
    json_add(view, "buffer", json_integer(0));
    json_add(view, "byteOffset", json_integer((int64_t)glb->buffer_size));
    json_add(view, "byteLength", json_integer((int64_t)bytes.size));
    if (target == GLB_VERTICES) {
        json_add(view, "byteStride", json_integer(stride));
    }
    if (target != GLB_OTHER) {
        json_add(view, "target", json_integer(target));
    }
    glb->buffer_size += push_padded(glb->arena, &glb->buffer, bytes, "\0\0");
    return glb_add(glb, GLB_BUFFER_VIEWS, view);
}

void glb_measure(GlbAccessor *accessor, const float *values) {
    accessor->has_range = true;
    for (unsigned k = 0; k < accessor->width; k++) {
        float least = FLT_MAX;
        float most = -FLT_MAX;
        for (size_t i = 0; i < accessor->count; i++) {
            least = min_float(least, values[i * accessor->width + k]);
            most = max_float(most, values[i * accessor->width + k]);
        }
        accessor->least[k] = least;
        accessor->most[k] = most;
    }
}

uint32_t glb_add_accessor(Glb *glb, const GlbAccessor *accessor) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    cJSON *object = cJSON_CreateObject();
    json_add(object, "bufferView", json_integer(accessor->view));
    if (accessor->offset) {
        json_add(object, "byteOffset", json_integer((int64_t)accessor->offset));
    }
    json_add(object, "componentType", json_integer(accessor->component));
    json_add(object, "count", json_integer(accessor->count));
    json_add(object, "type", cJSON_CreateStringReference(types[accessor->width - 1]));
    if (accessor->has_range) {
        json_add(object, "min", json_floats(accessor->least, accessor->width));
        json_add(object, "max", json_floats(accessor->most, accessor->width));
    }
    return glb_add(glb, GLB_ACCESSORS, object);
}

GlbPieces glb_finish(Glb *glb) {
    Arena *arena = glb->arena;
    if (glb->buffer_size) {
        cJSON *buffer = json_add(glb_array(glb->root, "buffers"), NULL, cJSON_CreateObject());
        json_add(buffer, "byteLength", json_integer((int64_t)glb->buffer_size));
    }
    // A guess at the size spares cJSON from copying the text each time that it doubles.
    uint64_t guess = 4096;
    for (GlbArray array = 0; array < GLB_ARRAY_COUNT; array++) {
        guess += 160ULL * glb->counts[array];
    }
    const char *json = cJSON_PrintBuffered(glb->root, (int)(guess < 1 << 30 ? guess : 1 << 30), false);
    if (!json) {
        return (GlbPieces){0}; // cJSON stops at 2 GB
    }

    GlbPieces file = {0};
    FileHeader *header = ARENA_ARRAY(arena, FileHeader, 1);
    LIST_PUSH(arena, &file, (Bytes){(const uint8_t *)header, sizeof *header});
    const size_t json_size = push_padded(arena, &file, bytes_of_text(json), "   ");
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
