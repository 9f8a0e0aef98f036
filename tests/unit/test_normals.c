#include "meshes.h"

#include "base/vector.h"

static const uint32_t one_group[6] = {1, 1, 1, 1, 1, 1};
static const uint32_t flat[6] = {0};

static uint32_t distinct_normals(const Decoded *decoded) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < decoded->record.vertex_count; i++) {
        uint32_t first = 0;
        while (decoded->data.vertices[first].normal != decoded->data.vertices[i].normal) {
            first++;
        }
        count += first == i;
    }
    return count;
}

static void assert_flat_shaded(const Decoded *decoded) {
    for (uint32_t corner = 0; corner < decoded->geometry.meshes[0].index_count; corner++) {
        assert_direction(decoded_corner(decoded, 0, corner).normal, decoded_facing(decoded, corner / 3 * 3));
    }
}

static void assert_radial(const Decoded *decoded) {
    for (uint32_t i = 0; i < decoded->record.vertex_count; i++) {
        assert_direction(decoded->data.vertices[i].normal, decoded->data.vertices[i].position);
    }
}

static void store_face_normals(Draft *draft, const CookMatrix *turn) {
    for (uint32_t corner = 0; corner < 3 * draft->faces.count; corner++) {
        const uint32_t *corners = draft->faces.items[corner / 3].positions.index;
        const CookVec3 *p = draft->positions.items;
        const CookVec3 cross =
            vec3_cross(vec3_sub(p[corners[1]], p[corners[0]]), vec3_sub(p[corners[2]], p[corners[0]]));
        DRAFT_ADD(draft, normals, matrix_vector(turn, vec3_normalise(cross)));
    }
}

static void smoothing_groups_give_a_cube_eight_normals_or_six(void **state) {
    const Decoded *smooth = cook_draft(draft_cube(*state, one_group));
    assert_int_equal(smooth->record.vertex_count, 8);
    assert_int_equal(distinct_normals(smooth), 8);
    assert_radial(smooth); // whichever way its sides were cut into triangles

    static const uint32_t one_each[6] = {1, 2, 4, 8, 16, 0x80000000};
    for (int round = 0; round < 2; round++) {
        const Decoded *sharp = cook_draft(draft_cube(*state, round ? flat : one_each));
        assert_int_equal(sharp->record.vertex_count, 24);
        assert_int_equal(distinct_normals(sharp), 6);
        assert_flat_shaded(sharp);
    }
}

static void a_face_in_two_groups_links_them_whenever_it_comes(void **state) {
    static const uint32_t orders[][6] = {{1, 1, 2, 2, 3, 3}, {3, 3, 1, 1, 2, 2}, {1, 1, 3, 3, 2, 2}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const Decoded *decoded = cook_draft(draft_cube(*state, orders[i]));
        assert_int_equal(decoded->record.vertex_count, 8);
        assert_radial(decoded);
    }
}

static void a_sheet_with_two_sides_in_one_group_keeps_both(void **state) {
    Draft *draft = draft_sheet(*state, 1);
    draft->uv_faces.items = NULL;
    draft->positions.items[3].z = draft->positions.items[2].z = 0.37F;
    draft_quad(draft, 1, 0, 2, 3, 1);
    assert_flat_shaded(cook_draft(draft));
}

// A slope on a node that is stretched, turned and moved, with its normals as 3ds Max or as Blender writes them.
static void check_slope(Fixture *fixture, uint32_t size, float mirror, bool node_space) {
    const CookMatrix same = matrix_identity();
    Draft *draft = draft_sheet(fixture, size);
    draft->node.matrix = (CookMatrix){{0.8F * mirror, 0.6F * mirror, 0}, {-0.6F, 0.8F, 0}, {0, 0, 4}, {1000, 0, 0}};
    for (uint32_t i = 0; i < draft->positions.count; i++) {
        draft->positions.items[i].z = draft->positions.items[i].x;
    }
    if (node_space) {
        store_face_normals(draft, &same);
    }
    for (uint32_t i = 0; i < draft->positions.count; i++) {
        draft->positions.items[i] = matrix_point(&draft->node.matrix, draft->positions.items[i]);
    }
    for (uint32_t i = 0; mirror < 0 && i < draft->faces.count; i++) {
        const AseCorners corners = draft->faces.items[i].positions;
        draft->faces.items[i].positions = (AseCorners){{corners.index[2], corners.index[1], corners.index[0]}};
    }
    if (!node_space) {
        store_face_normals(draft, &same);
    }
    assert_flat_shaded(cook_draft(draft));
    assert_int_equal(fixture->diagnostics.list.count, 0);
}

static void normals_in_either_space_come_out_square_to_their_faces(void **state) {
    Fixture *fixture = *state;
    for (unsigned round = 0; round < 24; round++) {
        fixture->settings.axes = round % 3;
        check_slope(fixture, round & 1 ? 1 : 12, round & 2 ? -1.0F : 1.0F, round & 4);
    }
}

static void stored_normals_win_over_groups(void **state) {
    const CookMatrix same = matrix_identity();
    Draft *sharp = draft_cube(*state, one_group);
    store_face_normals(sharp, &same);
    assert_flat_shaded(cook_draft(sharp));

    Draft *round = draft_cube(*state, flat);
    for (uint32_t corner = 0; corner < 36; corner++) {
        DRAFT_ADD(round, normals, round->positions.items[round->faces.items[corner / 3].positions.index[corner % 3]]);
    }
    assert_radial(cook_draft(round));
}

static void smooth_normals_on_a_sharp_shape_with_no_groups_are_kept(void **state) {
    static const CookVec3 corners[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    static const AseCorners faces[] = {{{0, 1, 2}}, {{0, 3, 1}}, {{0, 2, 3}}, {{1, 3, 2}}};
    Draft *tetrahedron = draft_create(*state);
    for (unsigned i = 0; i < 4; i++) {
        DRAFT_ADD(tetrahedron, positions, corners[i]);
        DRAFT_ADD(tetrahedron, faces, (AseFace){.positions = faces[i]});
        for (unsigned corner = 0; corner < 3; corner++) {
            DRAFT_ADD(tetrahedron, normals, corners[faces[i].index[corner]]);
        }
    }
    assert_radial(cook_draft(tetrahedron));
}

static void normals_that_fit_neither_space_are_rebuilt(void **state) {
    const CookMatrix quarter_turn = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    Draft *draft = draft_cube(*state, one_group);
    store_face_normals(draft, &quarter_turn);
    assert_radial(cook_draft(draft));
}

static void a_missing_normal_is_rebuilt_alone(void **state) {
    Draft *draft = draft_sheet(*state, 1);
    for (uint32_t corner = 0; corner < 6; corner++) {
        DRAFT_ADD(draft, normals, corner == 1 ? (CookVec3){0, 0, 0} : (CookVec3){3, 0, 4});
    }
    const Decoded *decoded = cook_draft(draft);
    for (uint32_t i = 0; i < decoded->record.vertex_count; i++) {
        const CookVertex vertex = decoded->data.vertices[i];
        assert_direction(vertex.normal,
                         vec3_equal(vertex.position, (CookVec3){1, 0, 0}) ? (CookVec3){0, 0, 1} : (CookVec3){3, 0, 4});
    }
}

static void slivers_and_extreme_sizes_still_get_unit_normals(void **state) {
    static const float sizes[] = {1e-30F, 1e-12F, 1, 1e12F, 1e30F};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Draft *draft = draft_cube(*state, one_group);
        draft->node.matrix = (CookMatrix){0};
        DRAFT_ADD(draft, positions, (CookVec3){3, -1, -1});
        DRAFT_ADD(draft, faces, (AseFace){{{0, 1, 8}}, 0, 0});
        for (uint32_t k = 0; k < draft->positions.count; k++) {
            draft->positions.items[k] = vec3_scale(draft->positions.items[k], sizes[i]);
        }
        const Decoded *decoded = cook_draft(draft);
        assert_int_equal(decoded->geometry.triangle_count, 13);
        for (uint32_t k = 0; k < decoded->record.vertex_count; k++) {
            assert_float_equal(vec3_length(cook_direction(decoded->data.vertices[k].normal)), 1, 0.002);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(smoothing_groups_give_a_cube_eight_normals_or_six),
        FIXTURE_TEST(a_face_in_two_groups_links_them_whenever_it_comes),
        FIXTURE_TEST(a_sheet_with_two_sides_in_one_group_keeps_both),
        FIXTURE_TEST(normals_in_either_space_come_out_square_to_their_faces),
        FIXTURE_TEST(stored_normals_win_over_groups),
        FIXTURE_TEST(smooth_normals_on_a_sharp_shape_with_no_groups_are_kept),
        FIXTURE_TEST(normals_that_fit_neither_space_are_rebuilt),
        FIXTURE_TEST(a_missing_normal_is_rebuilt_alone),
        FIXTURE_TEST(slivers_and_extreme_sizes_still_get_unit_normals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
