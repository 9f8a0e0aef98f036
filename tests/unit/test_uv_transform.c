#include "meshes.h"

#include "base/angle.h"
#include "mesh/uv_transform.h"

// Step by step, as 3ds Max describes it, and then with V pointing down.
static AseUv placed(const AseMap *map, AseUv uv) {
    const float u = uv.u - 0.5F - map->offset[0];
    const float v = uv.v - 0.5F - map->offset[1];
    return (AseUv){(u * cosf(map->angle) - v * sinf(map->angle)) * map->tiling[0] + 0.5F,
                   1 - ((u * sinf(map->angle) + v * cosf(map->angle)) * map->tiling[1] + 0.5F)};
}

static void sine_and_cosine_agree_with_the_c_library(void **state) {
    (void)state;
    for (int step = -2000; step <= 2000; step++) {
        const SineCosine found = sine_cosine_of_radians(step * 0.01);
        assert_true(fabs(found.sine - sin(step * 0.01)) < 1e-14 && fabs(found.cosine - cos(step * 0.01)) < 1e-14);
    }
    assert_true(sine_cosine_of_degrees(-270).sine == 1 && sine_cosine_of_degrees(-270).cosine == 0);
    assert_true(sine_cosine_of_degrees(INFINITY).cosine == 1);
}

static void a_map_left_alone_only_turns_v_over(void **state) {
    (void)state;
    const AseMaterial material = {.maps[COOK_MAP_DIFFUSE] = {.bitmap = 1, .tiling = {1, 1}}};
    const UvTransform baked = uv_transform_baked(&material);
    const AseUv uv = uv_transformed(&baked, (AseUv){1e-7F, 9999.1234F});
    assert_true(uv.u == 1e-7F && uv.v == 1 - 9999.1234F);
}

static void the_first_map_with_a_bitmap_is_baked_and_the_rest_follow_from_it(void **state) {
    Draft *draft = draft_sheet(*state, 2);
    AseMaterial *material = &draft->materials[1];
    material->maps[COOK_MAP_DIFFUSE] = (AseMap){.tiling = {9, 9}};
    material->maps[COOK_MAP_OPACITY] = (AseMap){.bitmap = 1, .offset = {0.25F, -0.1F}, .tiling = {2, 3}, .angle = 0.5F};
    material->maps[COOK_MAP_NORMAL] = (AseMap){.bitmap = 1, .offset = {0, 0.3F}, .tiling = {-1, 0.5F}, .angle = -2};
    const Decoded *decoded = cook_draft(draft);
    for (uint32_t i = 0; i < decoded->record.vertex_count; i++) {
        const CookVertex vertex = decoded->data.vertices[i];
        for (CookMapSlot slot = COOK_MAP_OPACITY; slot <= COOK_MAP_NORMAL; slot++) {
            const UvTransform transform = uv_transform_of_map(material, slot);
            const AseUv found = uv_transformed(&transform, (AseUv){vertex.u, vertex.v});
            const AseUv expected = placed(&material->maps[slot], (AseUv){vertex.position.x, vertex.position.y});
            assert_float_equal(found.u, expected.u, 1e-5);
            assert_float_equal(found.v, expected.v, 1e-5);
        }
    }
    const UvTransform identity = {{{1, 0, 0}, {0, 1, 0}}};
    const UvTransform first = uv_transform_of_map(material, COOK_MAP_OPACITY);
    assert_memory_equal(&first, &identity, sizeof identity);
}

static void materials_that_tile_differently_share_no_vertex(void **state) {
    Draft *draft = draft_sheet(*state, 1);
    draft->faces.items[1].material_id = 1;
    assert_int_equal(cook_draft(draft)->record.vertex_count, 4);
    draft->materials[2].maps[COOK_MAP_DIFFUSE] = (AseMap){.bitmap = 1, .tiling = {3e38F, 3e38F}};
    assert_int_equal(cook_draft(draft)->record.vertex_count, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_with_the_c_library),
        cmocka_unit_test(a_map_left_alone_only_turns_v_over),
        FIXTURE_TEST(the_first_map_with_a_bitmap_is_baked_and_the_rest_follow_from_it),
        FIXTURE_TEST(materials_that_tile_differently_share_no_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
