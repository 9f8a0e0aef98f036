#include "preview/surface.h"

#include "base/vector.h"

static Varying varying(float a, float b, float c) {
    return (Varying){a, b - a, c - a};
}

static void vary_vector(Varying result[3], const CookVec3 corners[3]) {
    result[0] = varying(corners[0].x, corners[1].x, corners[2].x);
    result[1] = varying(corners[0].y, corners[1].y, corners[2].y);
    result[2] = varying(corners[0].z, corners[1].z, corners[2].z);
}

static Varying map_coordinate(const float row[3], CookAddress address, const CookVertex *const vertices[3]) {
    float values[3];
    for (int i = 0; i < 3; i++) {
        values[i] = row[0] * vertices[i]->u + row[1] * vertices[i]->v + row[2];
    }
    Varying result = varying(values[0], values[1], values[2]);
    if (address == COOK_ADDRESS_WRAP || address == COOK_ADDRESS_MIRROR) {
        // UVs run into the thousands, where a float is too coarse to tell neighbouring pixels apart.
        result.base -= 2 * truncf(result.base / 2);
    }
    return result;
}

static void prepare_maps(Surface *surface, const Preview *preview, const CookVertex *const vertices[3]) {
    for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
        const CookMap *map = &surface->material->maps[slot];
        surface->maps[slot].texture = NULL;
        if (map->texture != COOK_NONE) {
            const CookSampler *sampler = &preview->world->samplers[map->sampler];
            surface->maps[slot] = (SurfaceMap){preview->textures[map->texture], sampler,
                                               map_coordinate(map->transform[0], sampler->address_u, vertices),
                                               map_coordinate(map->transform[1], sampler->address_v, vertices)};
        }
    }
}

static CookVec3 vertex_colour(const Preview *preview, const CookMaterial *material, uint32_t colour) {
    const uint16_t *curve = preview->srgb_curve;
    const CookVec3 product = {material->diffuse[0] * (float)curve[colour & 255],
                              material->diffuse[1] * (float)curve[colour >> 8 & 255],
                              material->diffuse[2] * (float)curve[colour >> 16 & 255]};
    return vec3_scale(product, 1.0F / UINT16_MAX);
}

void surface_prepare(Surface *surface, const Canvas *canvas, const Triangle *triangle) {
    const Preview *preview = canvas->preview;
    const CookWorld *world = preview->world;
    const CookDrawCall *call = &canvas->calls[triangle->call];
    const CookMesh *mesh = &world->meshes[call->mesh];
    const CookGeometryData *data = preview->geometries[world->objects[call->object].geometry];
    const CookMaterial *material = surface->material = &world->materials[world->draws[call->draw].material];
    const bool is_bumpy = material->maps[COOK_MAP_NORMAL].texture != COOK_NONE && mesh->first_tangent != COOK_NONE;

    const CookVertex *vertices[3];
    CookVec3 colours[3];
    CookVec3 normals[3];
    CookVec3 tangents[3] = {0};
    CookVec3 bitangents[3] = {0};
    CookVec3 to_eye[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t index = cook_mesh_index(data, mesh, triangle->corner + i);
        const bool is_white = mesh->first_colour == COOK_NONE;
        vertices[i] = &data->vertices[mesh->first_vertex + index];
        colours[i] =
            vertex_colour(preview, material, is_white ? UINT32_MAX : data->colours[mesh->first_colour + index]);
        normals[i] = vec3_normalise(matrix_vector(&call->normal_matrix, cook_direction(vertices[i]->normal)));
        to_eye[i] = vec3_sub(canvas->shot->frame.camera.eye, matrix_point(&call->matrix, vertices[i]->position));
        if (is_bumpy) {
            const CookDirection tangent = data->tangents[mesh->first_tangent + index];
            tangents[i] = vec3_normalise(matrix_vector(&call->matrix, cook_direction(tangent)));
            bitangents[i] =
                vec3_scale(vec3_cross(normals[i], tangents[i]), cook_tangent_sign(tangent) * call->handedness);
        }
    }
    prepare_maps(surface, preview, vertices);
    vary_vector(surface->colour, colours);
    vary_vector(surface->normal, normals);
    vary_vector(surface->tangent, tangents);
    vary_vector(surface->bitangent, bitangents);
    vary_vector(surface->to_eye, to_eye);
    surface->shininess = cook_shininess(material);
}
