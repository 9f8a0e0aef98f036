#include "export/primitives.h"

#include "mesh/directions.h"

#include <string.h>

static const uint32_t WIDTHS[STREAM_COUNT] = {
    [STREAM_INDICES] = 1,       [STREAM_POSITION] = 3, [STREAM_NORMAL] = 3, [STREAM_UV] = 2,
    [STREAM_NORMAL_MAP_UV] = 2, [STREAM_TANGENT] = 4,  [STREAM_COLOUR] = 3};

// What one draw takes from its mesh.
typedef struct Selection {
    const CookMesh *mesh;
    const CookMap *normal_map;
    CookMatrix to_node;
    uint32_t *vertices; // of the mesh, for each of the draw's own
    uint32_t *corners;  // the draw's own vertex at each
} Selection;

uint32_t primitives_stride(Stream stream) {
    return WIDTHS[stream] * (uint32_t)sizeof(float);
}

static CookMatrix matrix_to_node(const Exporter *exporter, const ExportedNode *node) {
    CookMatrix to_hierarchy = node->matrix;
    to_hierarchy.x = vec3_scale(to_hierarchy.x, node->mirrors ? -1.0F : 1.0F);
    const CookMatrix from_hierarchy = matrix_inverse(&to_hierarchy);
    return matrix_then(&exporter->to_gltf, &from_hierarchy);
}

// Numbers the vertices as the draw first uses them, and returns how many it does. `numbers` is zeroed, and is left so.
static uint32_t select_vertices(Selection *selection, const CookGeometryData *data, const CookDraw *draw,
                                uint32_t *numbers, Arena *scratch) {
    const uint32_t swap = matrix_mirrors(&selection->to_node);
    const uint32_t order[] = {0, 1 + swap, 2 - swap};
    uint32_t *vertices = selection->vertices =
        ARENA_ARRAY(scratch, uint32_t, min_u32(draw->index_count, selection->mesh->vertex_count));
    uint32_t *corners = selection->corners = ARENA_ARRAY(scratch, uint32_t, draw->index_count);
    uint32_t count = 0;
    for (uint32_t first = 0; first < draw->index_count; first += 3) {
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t vertex = cook_mesh_index(data, selection->mesh, draw->first_index + first + order[k]);
            if (!numbers[vertex]) {
                vertices[count++] = vertex;
                numbers[vertex] = count;
            }
            corners[first + k] = numbers[vertex] - 1;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        numbers[vertices[i]] = 0;
    }
    return count;
}

// Gives the draw its place in each stream that it has, advancing their `sizes`.
static Primitive lay_out(const Selection *selection, uint32_t index_count, uint32_t vertex_count, uint64_t *sizes) {
    const CookMesh *mesh = selection->mesh;
    const bool bumped = selection->normal_map->texture != COOK_NONE;
    const bool lacks[STREAM_COUNT] = {[STREAM_NORMAL_MAP_UV] = !bumped || !map_is_moved(selection->normal_map),
                                      [STREAM_TANGENT] = !bumped || mesh->first_tangent == COOK_NONE,
                                      [STREAM_COLOUR] = mesh->first_colour == COOK_NONE};
    Primitive primitive = {{{.offset = sizes[STREAM_INDICES],
                             .component = mesh->index_size == 2 ? GLB_U16 : GLB_U32,
                             .count = index_count,
                             .width = 1}}};
    sizes[STREAM_INDICES] += ((uint64_t)index_count * mesh->index_size + 3) / 4 * 4;
    for (Stream stream = STREAM_POSITION; stream < STREAM_COUNT; stream++) {
        if (!lacks[stream]) {
            primitive.accessors[stream] = (GlbAccessor){
                .offset = sizes[stream], .component = GLB_FLOAT, .count = vertex_count, .width = WIDTHS[stream]};
            sizes[stream] += (uint64_t)vertex_count * primitives_stride(stream);
        }
    }
    return primitive;
}

static void store_indices(const Selection *selection, uint32_t count, void *out) {
    if (selection->mesh->index_size == 4) {
        memcpy(out, selection->corners, count * sizeof(uint32_t));
        return;
    }
    for (uint32_t i = 0; i < count + count % 2; i++) { // with the padding
        ((uint16_t *)out)[i] = i < count ? (uint16_t)selection->corners[i] : 0;
    }
}

static inline void store_vector(CookVec3 v, float *out) {
    memcpy(out, &v, sizeof v);
}

static inline void store_direction(const CookMatrix *turn, CookDirection direction, float *out) {
    const CookVec3 unit = vec3_normalise(matrix_vector(turn, cook_direction(direction)));
    store_vector(fabsf(vec3_dot(unit, unit) - 1) < 1e-4F ? unit : (CookVec3){0, 1, 0}, out);
}

// `outs` is NULL for each stream that the draw lacks.
static void store_vertices(const Exporter *exporter, const Selection *selection, const CookGeometryData *data,
                           size_t count, float *const outs[STREAM_COUNT]) {
    const CookMesh *mesh = selection->mesh;
    const CookMatrix to_node = selection->to_node;
    const CookMatrix normals_to_node = matrix_for_any_normals(&to_node);
    const float handedness = matrix_mirrors(&to_node) ? 1.0F : -1.0F; // glTF's bitangent points up the image
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = selection->vertices[i];
        const CookVertex vertex = data->vertices[mesh->first_vertex + index];
        store_vector(matrix_point(&to_node, vertex.position), outs[STREAM_POSITION] + 3 * i);
        store_direction(&normals_to_node, vertex.normal, outs[STREAM_NORMAL] + 3 * i);
        outs[STREAM_UV][2 * i] = vertex.u;
        outs[STREAM_UV][2 * i + 1] = vertex.v;
        if (outs[STREAM_NORMAL_MAP_UV]) {
            map_uv(selection->normal_map, vertex.u, vertex.v, outs[STREAM_NORMAL_MAP_UV] + 2 * i);
        }
        if (outs[STREAM_TANGENT]) {
            const CookDirection tangent = data->tangents[mesh->first_tangent + index];
            store_direction(&to_node, tangent, outs[STREAM_TANGENT] + 4 * i);
            outs[STREAM_TANGENT][4 * i + 3] = cook_tangent_sign(tangent) * handedness;
        }
        for (unsigned k = 0; k < 3 && outs[STREAM_COLOUR]; k++) {
            outs[STREAM_COLOUR][3 * i + k] =
                exporter->linear[data->colours[mesh->first_colour + index] >> 8 * k & 0xFF];
        }
    }
}

static void store(const Exporter *exporter, const Selection *selection, const CookGeometryData *data,
                  Primitive *primitive, uint8_t *const streams[STREAM_COUNT]) {
    GlbAccessor *accessors = primitive->accessors;
    float *outs[STREAM_COUNT] = {0};
    for (Stream stream = STREAM_POSITION; stream < STREAM_COUNT; stream++) {
        const bool always = stream <= STREAM_UV;
        outs[stream] = always || accessors[stream].count ? (float *)(streams[stream] + accessors[stream].offset) : NULL;
    }
    store_indices(selection, accessors[STREAM_INDICES].count,
                  streams[STREAM_INDICES] + accessors[STREAM_INDICES].offset);
    store_vertices(exporter, selection, data, accessors[STREAM_POSITION].count, outs);
    glb_measure(&accessors[STREAM_POSITION], outs[STREAM_POSITION]);
}

Primitives primitives_of(const Exporter *exporter, uint32_t geometry, const CookGeometryData *data, Arena *scratch) {
    const CookWorld *world = exporter->world;
    const CookMesh *const first = world->meshes + world->geometries[geometry].meshes.first;
    const CookMesh *const end = first + world->geometries[geometry].meshes.count;
    size_t count = 0;
    for (const CookMesh *mesh = first; mesh < end; mesh++) {
        count += mesh->draws.count;
    }
    Primitives primitives = {.items = ARENA_ARRAY(exporter->arena, Primitive, count)};
    Selection *selections = ARENA_ARRAY(scratch, Selection, count);
    uint32_t *numbers = ARENA_ZEROED(scratch, uint32_t, world->geometries[geometry].vertex_count);
    uint64_t sizes[STREAM_COUNT] = {0};
    size_t next = 0;
    for (const CookMesh *mesh = first; mesh < end; mesh++) {
        const CookMatrix to_node =
            matrix_to_node(exporter, &exporter->nodes[world->hierarchies[geometry].nodes.first + mesh->node]);
        for (uint32_t i = 0; i < mesh->draws.count; i++, next++) {
            const CookDraw *draw = &world->draws[mesh->draws.first + i];
            selections[next] =
                (Selection){mesh, &world->materials[draw->material].maps[COOK_MAP_NORMAL], .to_node = to_node};
            const uint32_t vertex_count = select_vertices(&selections[next], data, draw, numbers, scratch);
            primitives.items[next] = lay_out(&selections[next], draw->index_count, vertex_count, sizes);
        }
    }
    uint8_t *streams[STREAM_COUNT];
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        streams[stream] = ARENA_ARRAY(exporter->arena, uint8_t, sizes[stream]);
        primitives.streams[stream] = (Bytes){streams[stream], sizes[stream]};
    }
    for (size_t i = 0; i < next; i++) {
        store(exporter, &selections[i], data, &primitives.items[i], streams);
    }
    return primitives;
}
