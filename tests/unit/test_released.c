// The paks of tests/released decode to what they did when they were cooked. Never change these digests.
#include "cook/level.h"
#include "support.h"

#include <xxhash.h>

static uint64_t mix(uint64_t digest, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, digest);
}

// By value and not by layout, which a later library may change.
static uint64_t mesh_digest(uint64_t digest, const CookGeometryData *data, const CookMesh *mesh) {
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        const uint32_t index = cook_mesh_index(data, mesh, corner);
        const CookVertex *vertex = &data->vertices[mesh->first_vertex + index];
        const CookVec3 normal = cook_direction(vertex->normal);
        const CookVec3 tangent =
            mesh->first_tangent == COOK_NONE ? normal : cook_direction(data->tangents[mesh->first_tangent + index]);
        const CookVec3 values[] = {vertex->position, normal, tangent, {vertex->u, vertex->v, 0}};
        const uint32_t colour =
            mesh->first_colour == COOK_NONE ? UINT32_MAX : data->colours[mesh->first_colour + index];
        digest = mix(digest + colour, values, sizeof values);
    }
    return digest;
}

static uint64_t pak_digest(const char *path) {
    CookLevel *level = cook_open_file(path, NULL, NULL);
    assert_non_null(level);
    const CookWorld *world = cook_world(level);
    uint64_t digest = 0;
    for (const CookObject *object = world->objects; object < world->objects + world->object_count; object++) {
        assert_int_equal(cook_load_room(level, object->room, NULL), COOK_OK);
        for (uint32_t i = object->meshes.first; i < object->meshes.first + object->meshes.count; i++) {
            digest = mesh_digest(digest, cook_geometry_data(level, object->geometry), &world->meshes[i]);
        }
    }
    for (uint32_t texture = 0; texture < world->texture_count; texture++) {
        for (uint32_t i = 0; i < world->textures[texture].mip_count; i++) {
            const CookMip *mip = &cook_texture_data(level, texture)->mips[i];
            digest = mix(digest, mip->bytes, mip->size);
        }
    }
    cook_close(level);
    return digest;
}

static void version_1(void **state) {
    (void)state;
    assert_int_equal(pak_digest(PROJECT_FOLDER "/tests/released/1/exact.pak"), 0x077999ca119c9657U);
    assert_int_equal(pak_digest(PROJECT_FOLDER "/tests/released/1/grid.pak"), 0xfbdc10e47a29f5c0U);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(version_1)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
