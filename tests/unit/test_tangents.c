#include "meshes.h"

#include "base/angle.h"
#include "base/vector.h"

static Draft *bumped_sheet(Fixture *fixture, uint32_t size) {
    Draft *draft = draft_sheet(fixture, size);
    draft->materials[1].maps[COOK_MAP_NORMAL] = (AseMap){.bitmap = 1, .tiling = {1, 1}};
    return draft;
}

// The frame at a corner, against directions in the source's axes.
static void assert_frame(const Decoded *decoded, CookAxes axes, uint32_t corner, CookVec3 right, CookVec3 down) {
    const uint32_t vertex = cook_mesh_index(&decoded->data, &decoded->geometry.meshes[0], corner);
    const CookDirection tangent = decoded->data.tangents[vertex];
    const CookVec3 across = vec3_cross(cook_direction(decoded->data.vertices[vertex].normal), cook_direction(tangent));
    assert_direction(tangent, axes_from_source(axes, right));
    assert_true(vec3_dot(across, axes_from_source(axes, down)) * cook_tangent_sign(tangent) > 0.99F);
}

static void only_a_mesh_with_a_bump_map_has_tangents(void **state) {
    Draft *bumped = bumped_sheet(*state, 1);
    Draft *plain = draft_sheet(*state, 2);
    for (uint32_t face = 0; face < plain->faces.count; face++) {
        plain->faces.items[face].material_id = 1;
    }
    const Decoded *decoded = cook_meshes(bumped, (const AseMesh[]){draft_mesh(plain), draft_mesh(bumped)}, 2);
    assert_int_equal(decoded->geometry.meshes[0].first_tangent, COOK_NONE);
    assert_int_equal(decoded->geometry.meshes[1].first_tangent, 0);
    assert_int_equal(decoded->record.tangent_count, 4);
}

static void frames_run_right_and_down_the_image_and_split_at_a_mirror(void **state) {
    Fixture *fixture = *state;
    for (unsigned round = 0; round < 6; round++) {
        fixture->settings.axes = round % 3;
        fixture->settings.grid = round < 3 ? 0 : 0.5F;
        Draft *draft = bumped_sheet(fixture, 2);
        for (uint32_t i = 0; i < draft->uvs.count; i++) {
            draft->uvs.items[i].u = fabsf(draft->uvs.items[i].u - 1);
        }
        const Decoded *decoded = cook_draft(draft);
        assert_int_equal(decoded->record.vertex_count, 9 + 3);
        for (uint32_t corner = 0; corner < 24; corner++) {
            float x_sum = 0;
            for (uint32_t i = 0; i < 3; i++) {
                x_sum += decoded_corner(decoded, 0, corner / 3 * 3 + i).position.x;
            }
            assert_frame(decoded, fixture->settings.axes, corner, (CookVec3){x_sum < 3 ? -1.0F : 1.0F, 0, 0},
                         (CookVec3){0, -1, 0});
        }
    }
}

static void frames_follow_the_bump_map_when_it_is_turned_on_its_own(void **state) {
    Draft *draft = bumped_sheet(*state, 1);
    draft->materials[1].maps[COOK_MAP_DIFFUSE] = (AseMap){.bitmap = 1, .tiling = {3, 5}};
    draft->materials[1].maps[COOK_MAP_NORMAL].angle = (float)(ANGLE_PI / 2);
    const Decoded *decoded = cook_draft(draft);
    for (uint32_t corner = 0; corner < 6; corner++) {
        assert_frame(decoded, COOK_AXES_SOURCE, corner, (CookVec3){0, -1, 0}, (CookVec3){-1, 0, 0});
    }
}

static void a_mesh_with_no_uvs_still_gets_square_frames(void **state) {
    Draft *draft = draft_cube(*state, (const uint32_t[6]){0, 0, 1, 1, 1, 1});
    draft->materials[1].maps[COOK_MAP_NORMAL] = (AseMap){.bitmap = 1, .tiling = {1, 1}};
    const Decoded *decoded = cook_draft(draft);
    assert_int_equal(decoded->record.tangent_count, 16);
    for (uint32_t i = 0; i < decoded->record.tangent_count; i++) {
        const CookVec3 tangent = cook_direction(decoded->data.tangents[i]);
        assert_float_equal(vec3_length(tangent), 1, 0.003);
        assert_float_equal(vec3_dot(tangent, cook_direction(decoded->data.vertices[i].normal)), 0, 0.003);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(only_a_mesh_with_a_bump_map_has_tangents),
        FIXTURE_TEST(frames_run_right_and_down_the_image_and_split_at_a_mirror),
        FIXTURE_TEST(frames_follow_the_bump_map_when_it_is_turned_on_its_own),
        FIXTURE_TEST(a_mesh_with_no_uvs_still_gets_square_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
