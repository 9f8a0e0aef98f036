// A glTF mesh for each of the level's. The meshes of one geometry share a buffer view for each stream.
#include "export/primitives.h"

typedef struct Converted {
    Primitives primitives; // none for a model that has no instance
    CookError error;
} Converted;

typedef struct Converter {
    const Exporter *exporter;
    Converted *geometries;
} Converter;

static void convert(void *context, size_t geometry, Worker *worker) {
    const Converter *converter = context;
    const Exporter *exporter = converter->exporter;
    Converted *converted = &converter->geometries[geometry];
    const CookRange nodes = exporter->world->hierarchies[geometry].nodes;
    if (nodes.count == 0 || !exporter->nodes[nodes.first].placed) {
        return;
    }
    const CookAllocator allocator = export_allocator(worker->scratch);
    const CookGeometryData *data =
        cook_read_geometry(exporter->level, (uint32_t)geometry, &allocator, &converted->error);
    if (data) {
        converted->primitives = primitives_of(exporter, (uint32_t)geometry, data, worker->scratch);
    }
}

static cJSON *primitive_json(Glb *glb, const Primitive *primitive, const uint32_t views[STREAM_COUNT],
                             uint32_t material) {
    static const char *const names[STREAM_COUNT] = {"indices",    "POSITION", "NORMAL", "TEXCOORD_0",
                                                    "TEXCOORD_1", "TANGENT",  "COLOR_0"};
    cJSON *object = cJSON_CreateObject();
    json_add(object, "material", json_integer(material));
    cJSON *attributes = json_add(object, "attributes", cJSON_CreateObject());
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        GlbAccessor accessor = primitive->accessors[stream];
        accessor.view = views[stream];
        if (accessor.count > 0) {
            json_add(stream == STREAM_INDICES ? object : attributes, names[stream],
                     json_integer(glb_add_accessor(glb, &accessor)));
        }
    }
    return object;
}

static void add_meshes(Exporter *exporter, uint32_t geometry, const Primitives *primitives) {
    const CookWorld *world = exporter->world;
    Glb *glb = &exporter->glb;
    uint32_t views[STREAM_COUNT] = {0};
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        if (primitives->streams[stream].size > 0) {
            views[stream] = glb_add_view(glb, stream == STREAM_INDICES ? GLB_INDICES : GLB_VERTICES,
                                         primitives->streams[stream], primitives_stride(stream));
        }
    }
    const Primitive *next = primitives->items;
    const CookRange meshes = world->geometries[geometry].meshes;
    for (const CookMesh *mesh = world->meshes + meshes.first; mesh < world->meshes + meshes.first + meshes.count;
         mesh++) {
        const uint32_t node = world->hierarchies[geometry].nodes.first + mesh->node;
        cJSON *object = cJSON_CreateObject();
        json_add(object, "name", json_text(cook_string(world, world->nodes[node].name)));
        cJSON *list = json_add(object, "primitives", cJSON_CreateArray());
        for (uint32_t i = 0; i < mesh->draws.count; i++) {
            json_add(list, NULL, primitive_json(glb, next++, views, world->draws[mesh->draws.first + i].material));
        }
        const uint32_t index = glb_add(glb, GLB_MESHES, object);
        LIST_PUSH(glb->arena, &exporter->nodes[node].meshes, index);
    }
}

bool export_meshes(Exporter *exporter) {
    const uint32_t count = exporter->world->geometry_count;
    Converter converter = {exporter, ARENA_ZEROED(exporter->arena, Converted, count)};
    jobs_run(exporter->worker, count, convert, &converter);
    for (uint32_t i = 0; i < count; i++) {
        const Converted *converted = &converter.geometries[i];
        if (converted->error.status != COOK_OK) {
            *exporter->error = converted->error;
            return false;
        }
        if (converted->primitives.items) {
            add_meshes(exporter, i, &converted->primitives);
        }
    }
    return true;
}
