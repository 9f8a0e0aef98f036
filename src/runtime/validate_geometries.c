// Meshes and draws must fill their arrays in order, with no gap or overlap. That is what the cooker writes, and it
// means that every decoded byte is written once, and that checking takes one pass.
#include "runtime/validate.h"

// How much of each array the meshes so far have taken.
typedef struct Filled {
    uint64_t vertices, colours, tangents, index_bytes;
} Filled;

static bool takes_next(uint64_t *filled, uint32_t first, uint64_t count) {
    const bool is_next = first == *filled && first != COOK_NONE;
    *filled += count;
    return is_next;
}

static const char *validate_draws(const CookWorld *world, const CookMesh *mesh) {
    uint64_t indices = 0;
    for (uint32_t i = 0; i < mesh->draws.count; i++) {
        const CookDraw *draw = &world->draws[mesh->draws.first + i];
        if (!takes_next(&indices, draw->first_index, draw->index_count) || draw->index_count == 0 ||
            draw->index_count % 3 != 0) {
            return "a draw's indices";
        }
        if (draw->material >= world->material_count) {
            return "a draw's material";
        }
    }
    return indices == mesh->index_count ? NULL : "a mesh's draws";
}

static const char *validate_mesh(const CookMesh *mesh, Filled *filled) {
    if (!takes_next(&filled->vertices, mesh->first_vertex, mesh->vertex_count) || mesh->vertex_count == 0 ||
        mesh->vertex_count > mesh->index_count) {
        return "a mesh's vertices";
    }
    if (mesh->first_colour != COOK_NONE && !takes_next(&filled->colours, mesh->first_colour, mesh->vertex_count)) {
        return "a mesh's colours";
    }
    if (mesh->first_tangent != COOK_NONE && !takes_next(&filled->tangents, mesh->first_tangent, mesh->vertex_count)) {
        return "a mesh's tangents";
    }
    if (mesh->index_size != 4 && (mesh->index_size != 2 || mesh->vertex_count > UINT16_MAX)) {
        return "a mesh's index size";
    }
    const uint64_t padded_size = ((uint64_t)mesh->index_count * mesh->index_size + 3) / 4 * 4;
    return takes_next(&filled->index_bytes, mesh->index_offset, padded_size) ? NULL : "a mesh's indices";
}

static const char *validate_geometry(const CookWorld *world, const CookGeometry *geometry, uint64_t *draws) {
    Filled filled = {0};
    for (uint32_t i = 0; i < geometry->meshes.count; i++) {
        const CookMesh *mesh = &world->meshes[geometry->meshes.first + i];
        if (!range_fits(mesh->draws, world->draw_count) || !takes_next(draws, mesh->draws.first, mesh->draws.count)) {
            return "a mesh's draws";
        }
        const char *fault = validate_mesh(mesh, &filled);
        fault = fault ? fault : validate_draws(world, mesh);
        if (fault) {
            return fault;
        }
    }
    const bool full = filled.vertices == geometry->vertex_count && filled.colours == geometry->colour_count &&
                      filled.tangents == geometry->tangent_count && filled.index_bytes == geometry->index_bytes;
    return full ? NULL : "a geometry's totals";
}

const char *cook_validate_geometries(const CookWorld *world) {
    uint64_t meshes = 0;
    uint64_t draws = 0;
    for (uint32_t i = 0; i < world->geometry_count; i++) {
        const CookGeometry *geometry = &world->geometries[i];
        if (!range_fits(geometry->meshes, world->mesh_count) ||
            !takes_next(&meshes, geometry->meshes.first, geometry->meshes.count)) {
            return "a geometry's meshes";
        }
        const char *fault = validate_geometry(world, geometry, &draws);
        if (fault) {
            return fault;
        }
    }
    return meshes == world->mesh_count && draws == world->draw_count ? NULL : "a mesh or draw that nothing owns";
}
