#include "meshes.h"

#include "base/vector.h"
#include "runtime/geometry_codec.h"
#include "runtime/validate.h"

static const char names[] = "\0Thing";

Draft *draft_create(Fixture *fixture) {
    Draft *draft = ARENA_ZEROED(fixture->arena, Draft, 1);
    draft->fixture = fixture;
    draft->node = (AseNode){.name = 1, .line = 7, .kind = COOK_NODE_MESH, .matrix = matrix_identity()};
    draft->materials[0].submaterials = (CookRange){1, DRAFT_MATERIALS};
    draft->materials[0].slot_count = DRAFT_MATERIALS;
    for (uint32_t slot = 0; slot < DRAFT_MATERIALS; slot++) {
        draft->materials[1 + slot].slot = slot;
    }
    return draft;
}

void draft_quad(Draft *draft, uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t smoothing) {
    DRAFT_ADD(draft, faces, (AseFace){{{a, b, c}}, smoothing, 0});
    DRAFT_ADD(draft, faces, (AseFace){{{c, d, a}}, smoothing, 0});
}

Draft *draft_cube(Fixture *fixture, const uint32_t smoothing[6]) {
    static const uint32_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    Draft *draft = draft_create(fixture);
    for (unsigned corner = 0; corner < 8; corner++) {
        DRAFT_ADD(draft, positions, box_corner((CookBox){{-1, -1, -1}, {1, 1, 1}}, corner));
    }
    for (unsigned side = 0; side < 6; side++) {
        draft_quad(draft, sides[side][0], sides[side][1], sides[side][2], sides[side][3], smoothing[side]);
    }
    return draft;
}

Draft *draft_sheet(Fixture *fixture, uint32_t size) {
    Draft *draft = draft_create(fixture);
    for (uint32_t y = 0; y <= size; y++) {
        for (uint32_t x = 0; x <= size; x++) {
            const uint32_t here = draft->positions.count;
            DRAFT_ADD(draft, positions, (CookVec3){(float)x, (float)y, 0});
            DRAFT_ADD(draft, uvs, (AseUv){(float)x, (float)y});
            if (x < size && y < size) {
                draft_quad(draft, here, here + 1, here + size + 2, here + size + 1, 1);
            }
        }
    }
    for (uint32_t face = 0; face < draft->faces.count; face++) {
        DRAFT_ADD(draft, uv_faces, draft->faces.items[face].positions);
    }
    return draft;
}

AseMesh draft_mesh(const Draft *draft) {
    return (AseMesh){.position_count = draft->positions.count,
                     .face_count = draft->faces.count,
                     .uv_count = draft->uvs.count,
                     .colour_count = draft->colours.count,
                     .positions = draft->positions.items,
                     .faces = draft->faces.items,
                     .uvs = draft->uvs.items,
                     .uv_faces = draft->uv_faces.items,
                     .colours = draft->colours.items,
                     .colour_faces = draft->colour_faces.items,
                     .normals = draft->normals.items};
}

const Decoded *cook_meshes(const Draft *scene, const AseMesh *meshes, uint32_t count) {
    Fixture *fixture = scene->fixture;
    const AseFile file = {.path = "room.ase",
                          .scene = {.text = names,
                                    .text_bytes = sizeof names,
                                    .nodes = &scene->node,
                                    .node_count = 1,
                                    .materials = scene->materials,
                                    .material_count = COUNT_OF(scene->materials)},
                          .meshes = meshes,
                          .mesh_count = count};
    Decoded *decoded = ARENA_ZEROED(fixture->arena, Decoded, 1);
    const Geometry *geometry = &decoded->geometry;
    decoded->payload = geometry_cook(&decoded->geometry, &file, &fixture->settings, fixture->arena, fixture->worker,
                                     &fixture->diagnostics);
    decoded->record = geometry->totals;
    decoded->world = (CookWorld){.geometries = &decoded->record,
                                 .geometry_count = 1,
                                 .meshes = geometry->meshes,
                                 .mesh_count = geometry->mesh_count,
                                 .draws = geometry->draws,
                                 .draw_count = geometry->draw_count,
                                 .material_count = file.scene.material_count};
    assert_null(cook_validate_geometries(&decoded->world));
    assert_true(decoded->payload.size <= cook_geometry_payload_limit(&decoded->world, 0));
    void *memory = arena_allocate(fixture->arena, cook_geometry_decoded_size(&decoded->world, 0), 1);
    assert_true(
        cook_decode_geometry(&decoded->world, 0, decoded->payload.data, decoded->payload.size, memory, &decoded->data));
    return decoded;
}

const Decoded *cook_draft(const Draft *draft) {
    const AseMesh mesh = draft_mesh(draft);
    return cook_meshes(draft, &mesh, 1);
}

CookVertex decoded_corner(const Decoded *decoded, uint32_t mesh, uint32_t corner) {
    const CookMesh *record = &decoded->geometry.meshes[mesh];
    return decoded->data.vertices[record->first_vertex + cook_mesh_index(&decoded->data, record, corner)];
}

CookVec3 decoded_facing(const Decoded *decoded, uint32_t corner) {
    const CookVec3 a = decoded_corner(decoded, 0, corner).position;
    const CookVec3 b = decoded_corner(decoded, 0, corner + 1).position;
    const CookVec3 c = decoded_corner(decoded, 0, corner + 2).position;
    return vec3_normalise(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
}

void assert_direction(CookDirection packed, CookVec3 expected) {
    const CookVec3 found = cook_direction(packed);
    if (!(vec3_length(vec3_sub(found, vec3_normalise(expected))) < 0.003F)) {
        fail_msg("found %g %g %g, expected along %g %g %g", found.x, found.y, found.z, expected.x, expected.y,
                 expected.z);
    }
}
