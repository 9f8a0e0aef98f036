// A glTF mesh for each of the level's, in its node's space, with a primitive for each draw.
#include "export/exporter.h"

#include "mesh/directions.h"
#include "texture/srgb.h"

#include <string.h>

// One mesh being written, and the vertices of its current draw.
typedef struct MeshWriter {
    Exporter *exporter;
    const CookGeometryData *data;
    const CookMesh *mesh;
    CookMatrix to_node, normals_to_node;
    bool mirrored;       // by `to_node`
    const float *linear; // for each sRGB byte
    uint32_t *numbers;   // of the mesh's vertices within the draw, from 1; 0 for those that it does not use
    uint32_t *vertices;  // of the mesh, for each of the draw's
    uint32_t vertex_count;
} MeshWriter;

static uint32_t add_indices(MeshWriter *writer, const CookDraw *draw) {
    Glb *glb = &writer->exporter->glb;
    const uint32_t index_size = writer->mesh->index_size;
    void *indices = arena_allocate(glb->arena, draw->index_count, index_size);
    writer->vertex_count = 0;
    for (uint32_t i = 0; i < draw->index_count; i++) {
        const uint32_t corner = writer->mirrored ? i - i % 3 + (3 - i % 3) % 3 : i;
        const uint32_t vertex = cook_mesh_index(writer->data, writer->mesh, draw->first_index + corner);
        if (!writer->numbers[vertex]) {
            writer->vertices[writer->vertex_count++] = vertex;
            writer->numbers[vertex] = writer->vertex_count;
        }
        if (index_size == 2) {
            ((uint16_t *)indices)[i] = (uint16_t)(writer->numbers[vertex] - 1);
        } else {
            ((uint32_t *)indices)[i] = writer->numbers[vertex] - 1;
        }
    }
    for (uint32_t i = 0; i < writer->vertex_count; i++) {
        writer->numbers[writer->vertices[i]] = 0;
    }
    return glb_add_indices(glb, indices, draw->index_count, index_size);
}

static void store_vector(CookVec3 v, float *out) {
    memcpy(out, &v, sizeof v);
}

static void store_direction(const CookMatrix *turn, CookDirection direction, float *out) {
    const CookVec3 unit = vec3_normalise(matrix_vector(turn, cook_direction(direction)));
    store_vector(fabsf(vec3_dot(unit, unit) - 1) < 1e-4F ? unit : (CookVec3){0, 1, 0}, out);
}

typedef enum Attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_NORMAL_MAP_UV,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_COLOUR,
} Attribute;

static void store_attribute(const MeshWriter *writer, Attribute attribute, const CookMap *normal_map, uint32_t index,
                            float *out) {
    const CookVertex *vertex = &writer->data->vertices[writer->mesh->first_vertex + index];
    switch (attribute) {
    case ATTRIBUTE_POSITION:
        store_vector(matrix_point(&writer->to_node, vertex->position), out);
        break;
    case ATTRIBUTE_NORMAL:
        store_direction(&writer->normals_to_node, vertex->normal, out);
        break;
    case ATTRIBUTE_UV:
        out[0] = vertex->u;
        out[1] = vertex->v;
        break;
    case ATTRIBUTE_NORMAL_MAP_UV:
        map_uv(normal_map, vertex->u, vertex->v, out);
        break;
    case ATTRIBUTE_TANGENT: {
        const CookDirection tangent = writer->data->tangents[writer->mesh->first_tangent + index];
        store_direction(&writer->to_node, tangent, out);
        out[3] = cook_tangent_sign(tangent) * (writer->mirrored ? 1.0F : -1.0F); // glTF's bitangent points up the image
        break;
    }
    case ATTRIBUTE_COLOUR:
        for (unsigned i = 0; i < 3; i++) {
            out[i] = writer->linear[writer->data->colours[writer->mesh->first_colour + index] >> 8 * i & 0xFF];
        }
        break;
    }
}

static void add_attribute(const MeshWriter *writer, Attribute attribute, const CookMap *normal_map, cJSON *attributes) {
    static const struct {
        const char *name;
        unsigned width;
    } kinds[] = {{"POSITION", 3}, {"NORMAL", 3}, {"TEXCOORD_0", 2}, {"TEXCOORD_1", 2}, {"TANGENT", 4}, {"COLOR_0", 3}};
    Glb *glb = &writer->exporter->glb;
    const unsigned width = kinds[attribute].width;
    float *values = ARENA_ARRAY(glb->arena, float, (size_t)writer->vertex_count *width);
    for (size_t i = 0; i < writer->vertex_count; i++) {
        store_attribute(writer, attribute, normal_map, writer->vertices[i], values + i * width);
    }
    const GlbUse use = attribute == ATTRIBUTE_POSITION ? GLB_POSITIONS : GLB_ATTRIBUTE;
    json_add(attributes, kinds[attribute].name,
             json_integer(glb_add_floats(glb, use, values, writer->vertex_count, width)));
}

static cJSON *primitive_of(MeshWriter *writer, const CookDraw *draw) {
    const CookMap *normal_map = &writer->exporter->world->materials[draw->material].maps[COOK_MAP_NORMAL];
    const bool bumped = normal_map->texture != COOK_NONE;
    const bool wanted[] = {true,
                           true,
                           true,
                           bumped && map_is_moved(normal_map),
                           bumped && writer->mesh->first_tangent != COOK_NONE,
                           writer->mesh->first_colour != COOK_NONE};
    cJSON *primitive = cJSON_CreateObject();
    json_add(primitive, "indices", json_integer(add_indices(writer, draw)));
    json_add(primitive, "material", json_integer(draw->material));
    for (Attribute attribute = 0; attribute < COUNT_OF(wanted); attribute++) {
        if (wanted[attribute]) {
            add_attribute(writer, attribute, normal_map, glb_object(primitive, "attributes"));
        }
    }
    return primitive;
}

static void add_mesh(MeshWriter writer, uint32_t node_index) {
    Exporter *exporter = writer.exporter;
    Arena *scratch = exporter->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    ExportedNode *node = &exporter->nodes[node_index];
    CookMatrix to_hierarchy = node->matrix;
    node->mirrors = matrix_mirrors(&to_hierarchy);
    to_hierarchy.x = vec3_scale(to_hierarchy.x, node->mirrors ? -1.0F : 1.0F);
    const CookMatrix from_hierarchy = matrix_inverse(&to_hierarchy);
    writer.to_node = matrix_then(&exporter->to_gltf, &from_hierarchy);
    writer.normals_to_node = matrix_for_any_normals(&writer.to_node);
    writer.mirrored = matrix_mirrors(&writer.to_node);
    writer.numbers = ARENA_ZEROED(scratch, uint32_t, writer.mesh->vertex_count);
    writer.vertices = ARENA_ARRAY(scratch, uint32_t, writer.mesh->vertex_count);

    cJSON *mesh = cJSON_CreateObject();
    json_add(mesh, "name", json_text(cook_string(exporter->world, exporter->world->nodes[node_index].name)));
    for (uint32_t i = 0; i < writer.mesh->draws.count; i++) {
        json_add(glb_array(mesh, "primitives"), NULL,
                 primitive_of(&writer, &exporter->world->draws[writer.mesh->draws.first + i]));
    }
    const uint32_t index = glb_add(&exporter->glb, GLB_MESHES, mesh);
    LIST_PUSH(exporter->glb.arena, &node->meshes, index);
    arena_rewind(scratch, mark);
}

bool export_meshes(Exporter *exporter) {
    const CookWorld *world = exporter->world;
    float linear[256];
    for (unsigned i = 0; i < COUNT_OF(linear); i++) {
        linear[i] = srgb_to_linear((float)i / 255);
    }
    for (uint32_t geometry = 0; geometry < world->geometry_count; geometry++) {
        const CookRange nodes = world->hierarchies[geometry].nodes;
        if (nodes.count == 0 || !exporter->nodes[nodes.first].placed) {
            continue;
        }
        const CookGeometryData *data = cook_load_geometry(exporter->level, geometry, exporter->error);
        if (!data) {
            return false;
        }
        const CookRange meshes = world->geometries[geometry].meshes;
        for (uint32_t i = meshes.first; i < meshes.first + meshes.count; i++) {
            const MeshWriter writer = {exporter, data, &world->meshes[i], .linear = linear};
            add_mesh(writer, nodes.first + world->meshes[i].node);
        }
        cook_free_geometry(exporter->level, geometry);
    }
    return true;
}
