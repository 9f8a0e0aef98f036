#include "meshes.h"

#include "base/vector.h"
#include "mesh/grid.h"

// A rolling sheet, moved along X.
static Draft *hills(Fixture *fixture, uint32_t size, float shift) {
    Draft *draft = draft_sheet(fixture, size);
    for (uint32_t i = 0; i < draft->positions.count; i++) {
        CookVec3 *p = &draft->positions.items[i];
        *p = (CookVec3){(p->x + shift) * 1.0137F, p->y * 0.9871F, 3 * sinf((p->x + shift) / 5) * cosf(p->y / 7)};
        draft->uvs.items[i] = (AseUv){draft->uvs.items[i].u / 37, draft->uvs.items[i].v / 41};
    }
    return draft;
}

static CookVertex nearest_vertex(const Decoded *decoded, CookVec3 position) {
    const CookVertex *nearest = decoded->data.vertices;
    for (const CookVertex *v = nearest; v < decoded->data.vertices + decoded->record.vertex_count; v++) {
        nearest = vec3_length(vec3_sub(v->position, position)) < vec3_length(vec3_sub(nearest->position, position))
                      ? v
                      : nearest;
    }
    return *nearest;
}

static void errors_stay_within_half_a_step_and_bounds_follow_the_snapped_points(void **state) {
    Fixture *fixture = *state;
    const Draft *draft = hills(fixture, 30, -11);
    const Decoded *exact = cook_draft(draft);
    fixture->settings.grid = 0.03F;
    const Decoded *snapped = cook_draft(draft);
    assert_int_equal(snapped->record.vertex_count, exact->record.vertex_count);
    CookBox box = box_empty();
    for (uint32_t i = 0; i < exact->record.vertex_count; i++) {
        const CookVertex wanted = exact->data.vertices[i];
        const CookVertex found = nearest_vertex(snapped, wanted.position);
        for (int axis = 0; axis < 3; axis++) {
            assert_float_equal(vec3_at(found.position, axis), vec3_at(wanted.position, axis), 0.01501);
            assert_float_equal(remainderf(vec3_at(found.position, axis), 0.03F), 0, 1e-5);
            assert_float_equal(vec3_at(cook_direction(found.normal), axis),
                               vec3_at(cook_direction(wanted.normal), axis), 2.001 / 511);
        }
        assert_float_equal(found.u, wanted.u, 0.5 / 8192);
        assert_float_equal(found.v, wanted.v, 0.5 / 8192);
        box = box_with_point(box, found.position);
    }
    assert_memory_equal(&box, &snapped->geometry.shapes[0].measure.bounds.box, sizeof box);
}

static void rooms_that_met_still_meet_even_past_the_reach_of_the_grid(void **state) {
    Fixture *fixture = *state;
    fixture->settings.grid = 0.007F;
    Draft *far_reaching = hills(fixture, 8, 8);
    far_reaching->positions.items[8].x = 1e6F;
    far_reaching->uvs.items[8].u = 10000.3F;
    const Decoded *left = cook_draft(hills(fixture, 8, 0));
    const Decoded *right = cook_draft(far_reaching);
    for (uint32_t row = 0; row <= 8; row++) {
        const CookVec3 shared = far_reaching->positions.items[9 * row];
        assert_true(vec3_equal(nearest_vertex(left, shared).position, nearest_vertex(right, shared).position));
    }
    const CookVertex farthest = nearest_vertex(right, far_reaching->positions.items[8]);
    assert_true(farthest.position.x == 1e6F && farthest.u == 10000.3F);
}

static void round_steps_and_straight_normals_stay_exact(void **state) {
    (void)state;
    assert_true(grid_snap(123.4549F, grid_steps_per_unit(0.01F)) == 123.45F);
    assert_false(signbit(grid_snap(-0.001F, grid_steps_per_unit(0.01F))));
    const CookDirection extremes = 0 | 511U << 10 | 1022U << 20 | 3U << 30;
    assert_int_equal(grid_snap_direction(extremes), extremes);
}

static void a_face_that_the_grid_closes_up_is_dropped_without_blame(void **state) {
    Fixture *fixture = *state;
    fixture->settings.grid = 1;
    Draft *draft = draft_sheet(fixture, 1);
    draft->positions.items[1].x = 0.3F;
    assert_int_equal(cook_draft(draft)->geometry.triangle_count, 1);
    assert_int_equal(fixture->diagnostics.list.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(errors_stay_within_half_a_step_and_bounds_follow_the_snapped_points),
        FIXTURE_TEST(rooms_that_met_still_meet_even_past_the_reach_of_the_grid),
        cmocka_unit_test(round_steps_and_straight_normals_stay_exact),
        FIXTURE_TEST(a_face_that_the_grid_closes_up_is_dropped_without_blame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
