#include "meshes.h"

#include "base/vector.h"
#include "runtime/geometry_codec.h"
#include "runtime/validate.h"

#include <string.h>

static const Decoded *two_meshes(Fixture *fixture) {
    Draft *sheet = draft_sheet(fixture, 3);
    sheet->faces.items[4].material_id = 1;
    DRAFT_ADD(sheet, colours, (CookVec3){1, 0, 0});
    for (uint32_t face = 0; face < sheet->faces.count; face++) {
        DRAFT_ADD(sheet, colour_faces, (AseCorners){{0, 0, 0}});
    }
    const AseMesh meshes[] = {draft_mesh(sheet), draft_mesh(draft_cube(fixture, (const uint32_t[6]){0}))};
    return cook_meshes(sheet, meshes, 2);
}

// Whether it decodes. What does decode must be safe to draw.
static bool decodes(Fixture *fixture, const CookWorld *world, const uint8_t *payload, size_t size) {
    Arena *scratch = fixture->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    void *memory = arena_allocate(scratch, cook_geometry_decoded_size(world, 0), 1);
    CookGeometryData data;
    const bool decoded = cook_decode_geometry(world, 0, arena_copy(scratch, payload, size, 1), size, memory, &data);
    for (uint32_t i = 0; decoded && i < world->mesh_count; i++) {
        const CookMesh *mesh = &world->meshes[i];
        for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
            const uint32_t index = cook_mesh_index(&data, mesh, corner);
            assert_true(index < mesh->vertex_count);
            const CookVertex *vertex = &data.vertices[mesh->first_vertex + index];
            assert_true(vec3_is_finite(vertex->position) && isfinite(vertex->u) && isfinite(vertex->v));
        }
    }
    arena_rewind(scratch, mark);
    return decoded;
}

static void a_payload_of_the_wrong_length_is_refused(void **state) {
    Fixture *fixture = *state;
    const Decoded *good = two_meshes(fixture);
    uint8_t *longer = ARENA_ZEROED(fixture->arena, uint8_t, good->payload.size + 1);
    memcpy(longer, good->payload.data, good->payload.size);
    for (size_t size = 0; size <= good->payload.size + 1; size++) {
        assert_int_equal(decodes(fixture, &good->world, longer, size), size == good->payload.size);
    }
}

static void change_each_byte(Fixture *fixture) {
    const Decoded *good = two_meshes(fixture);
    uint8_t *payload = arena_copy(fixture->arena, good->payload.data, good->payload.size, 1);
    uint32_t refused = 0;
    for (size_t i = 0; i < good->payload.size; i++) {
        for (unsigned flip = 0; flip <= 8; flip++) {
            payload[i] = good->payload.data[i] ^ (flip < 8 ? 1U << flip : 0xFF);
            refused += !decodes(fixture, &good->world, payload, good->payload.size);
        }
        payload[i] = good->payload.data[i];
    }
    assert_true(refused > 0);
}

static void any_changed_byte_is_refused_or_safe(void **state) {
    Fixture *fixture = *state;
    change_each_byte(fixture);
    fixture->settings.grid = 0.1F;
    change_each_byte(fixture);
}

// Every word of the table decides where something is, but for the one that is `loose` in each record.
static void assert_each_word_checked(const CookWorld *world, const void *table, size_t size, size_t count,
                                     size_t loose) {
    uint32_t *words = (uint32_t *)table;
    for (size_t i = 0; i < count * size / sizeof *words; i++) {
        const uint32_t kept = words[i];
        const uint32_t changes[] = {kept + 1, kept - 1, kept + 12, kept ^ 0x80000000U};
        for (size_t k = 0; i * sizeof *words % size != loose && k < COUNT_OF(changes); k++) {
            words[i] = changes[k];
            assert_non_null(cook_validate_geometries(world));
        }
        words[i] = kept;
    }
}

static void tables_that_do_not_fit_together_are_refused(void **state) {
    CookWorld world = two_meshes(*state)->world;
    assert_each_word_checked(&world, world.geometries, sizeof(CookGeometry), 1, SIZE_MAX);
    assert_each_word_checked(&world, world.meshes, sizeof(CookMesh), world.mesh_count, offsetof(CookMesh, node));
    assert_each_word_checked(&world, world.draws, sizeof(CookDraw), world.draw_count, offsetof(CookDraw, material));
    assert_null(cook_validate_geometries(&world));
    world.material_count = 2;
    assert_string_equal(cook_validate_geometries(&world), "a draw's material");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_payload_of_the_wrong_length_is_refused),
        FIXTURE_TEST(any_changed_byte_is_refused_or_safe),
        FIXTURE_TEST(tables_that_do_not_fit_together_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
