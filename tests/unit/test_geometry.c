#include "meshes.h"

#include "base/vector.h"
#include "mesh/grid.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

// All that is drawn of one triangle, as numbers that can be sorted.
typedef struct Drawn {
    struct {
        float position[3], uv[2];
        uint32_t colour;
    } corners[3];
    uint32_t material;
} Drawn;

static int compare_drawn(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Drawn)); // NOLINT(bugprone-suspicious-memory-comparison): any total order will do
}

// The same triangle whichever corner it starts at.
static Drawn turned_to_least(Drawn drawn) {
    Drawn least = drawn;
    for (int turn = 0; turn < 2; turn++) {
        drawn = (Drawn){{drawn.corners[1], drawn.corners[2], drawn.corners[0]}, drawn.material};
        least = compare_drawn(&drawn, &least) < 0 ? drawn : least;
    }
    return least;
}

static void set_corner(Drawn *drawn, unsigned corner, CookVec3 position, AseUv uv, uint32_t colour) {
    memcpy(drawn->corners[corner].position, &position, sizeof position);
    memcpy(drawn->corners[corner].uv, &uv, sizeof uv);
    drawn->corners[corner].colour = colour;
}

static float snapped(float value, float steps_per_unit) {
    return steps_per_unit > 0 ? grid_snap(value, steps_per_unit) : value;
}

static uint32_t expected_triangles(const AseMesh *mesh, const Settings *settings, Drawn *out) {
    const CookAxes axes = settings->axes;
    const float steps = grid_steps_per_unit(settings->grid);
    const float uv_steps = steps > 0 ? UV_STEPS_PER_UNIT : 0;
    uint32_t count = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        Drawn drawn = {.material = 1 + mesh->faces[face].material_id % DRAFT_MATERIALS};
        CookVec3 p[3];
        for (unsigned i = 0; i < 3; i++) {
            p[i] = axes_from_source(axes, mesh->positions[mesh->faces[face].positions.index[i]]);
            p[i] = (CookVec3){snapped(p[i].x, steps), snapped(p[i].y, steps), snapped(p[i].z, steps)};
            const AseUv uv = mesh->uv_faces ? mesh->uvs[mesh->uv_faces[face].index[i]] : (AseUv){0, 1};
            const CookVec3 c =
                mesh->colour_faces ? mesh->colours[mesh->colour_faces[face].index[i]] : (CookVec3){1, 1, 1};
            const uint32_t colour = (uint32_t)(lroundf(c.x * 255) | lroundf(c.y * 255) << 8 | lroundf(c.z * 255) << 16);
            set_corner(&drawn, axes == COOK_AXES_D3D ? 2 - i : i, p[i],
                       (AseUv){snapped(uv.u, uv_steps), snapped(1 - uv.v, uv_steps)}, colour | 0xFF000000U);
        }
        if (!vec3_equal(p[0], p[1]) && !vec3_equal(p[1], p[2]) && !vec3_equal(p[2], p[0])) {
            out[count++] = turned_to_least(drawn);
        }
    }
    qsort(out, count, sizeof *out, compare_drawn);
    return count;
}

static void found_triangles(const Decoded *decoded, uint32_t index, Drawn *out) {
    const CookMesh *mesh = &decoded->geometry.meshes[index];
    const CookDraw *draw = &decoded->geometry.draws[mesh->draws.first];
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        draw += first == draw->first_index + draw->index_count;
        Drawn drawn = {.material = draw->material};
        for (unsigned i = 0; i < 3; i++) {
            const CookVertex vertex = decoded_corner(decoded, index, first + i);
            const uint32_t colour =
                mesh->first_colour == COOK_NONE
                    ? UINT32_MAX
                    : decoded->data.colours[mesh->first_colour + cook_mesh_index(&decoded->data, mesh, first + i)];
            set_corner(&drawn, i, vertex.position, (AseUv){vertex.u, vertex.v}, colour);
        }
        out[first / 3] = turned_to_least(drawn);
    }
    qsort(out, mesh->index_count / 3, sizeof *out, compare_drawn);
}

// A shape's triangles must be those of its mesh: the same signed volume about the origin shows it.
static void assert_shape_matches(const Decoded *decoded, uint32_t index) {
    const Shape *shape = &decoded->geometry.shapes[index];
    const CookVec3 *points = decoded->geometry.points + shape->points.first;
    double difference = 0;
    double size = 0;
    for (uint32_t i = 0; i < shape->triangles.count; i++) {
        const Triangle triangle = shape_triangle(&decoded->geometry, shape, i);
        const uint32_t *c = triangle.corners;
        assert_true(max_u32(c[0], max_u32(c[1], c[2])) < shape->points.count);
        const CookMatrix kept = {.x = points[c[0]], points[c[1]], points[c[2]]};
        const CookMatrix drawn = {.x = decoded_corner(decoded, index, 3 * i).position,
                                  decoded_corner(decoded, index, 3 * i + 1).position,
                                  decoded_corner(decoded, index, 3 * i + 2).position};
        difference += (double)matrix_determinant(&kept) - matrix_determinant(&drawn);
        size += vec3_length(kept.x) * vec3_length(kept.y) * vec3_length(kept.z);
    }
    assert_true(fabs(difference) <= 1e-6 * size);
}

static const Decoded *assert_round_trip(const Draft *scene, const AseMesh *meshes, uint32_t count) {
    const Decoded *decoded = cook_meshes(scene, meshes, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Drawn *expected = ARENA_ARRAY(scene->fixture->arena, Drawn, meshes[i].face_count);
        Drawn *found = ARENA_ARRAY(scene->fixture->arena, Drawn, meshes[i].face_count);
        const uint32_t triangle_count = expected_triangles(&meshes[i], &scene->fixture->settings, expected);
        if (triangle_count) {
            assert_true(kept < decoded->geometry.mesh_count);
            assert_int_equal(decoded->geometry.meshes[kept].index_count, 3 * triangle_count);
            assert_true(decoded->geometry.meshes[kept].draws.count <= DRAFT_MATERIALS);
            found_triangles(decoded, kept, found);
            assert_memory_equal(found, expected, triangle_count * sizeof *found);
            assert_shape_matches(decoded, kept++);
        }
    }
    assert_int_equal(decoded->geometry.mesh_count, kept);
    return decoded;
}

static AseCorners random_corners(uint64_t *seed, uint32_t count) {
    AseCorners corners;
    for (unsigned i = 0; i < 3; i++) {
        corners.index[i] = (uint32_t)(random_next(seed) % count);
    }
    return corners;
}

static AseMesh random_mesh(Fixture *fixture, uint64_t *seed, uint32_t largest) {
    Draft *draft = draft_create(fixture);
    const uint64_t traits = random_next(seed);
    const uint32_t count = 1 + (uint32_t)(random_next(seed) % largest);
    const float uv_reach = traits & 32 ? 10000 : 2;
    for (uint32_t i = 0; i < count; i++) {
        const AseCorners place = random_corners(seed, traits & 1 ? 3 : 100000);
        const AseCorners paint = random_corners(seed, 256);
        DRAFT_ADD(draft, positions, (CookVec3){place.index[0] * -0.01F, place.index[1] - 1.0F, place.index[2] * 0.3F});
        DRAFT_ADD(draft, uvs, (AseUv){random_between(seed, -uv_reach, uv_reach), paint.index[0] * 0.01F});
        DRAFT_ADD(draft, colours,
                  (CookVec3){paint.index[0] / 255.0F, paint.index[1] / 255.0F, paint.index[2] / 255.0F});
    }
    for (uint64_t faces = random_next(seed) % (2 * (uint64_t)largest); faces > 0; faces--) {
        const AseCorners corners = random_corners(seed, count);
        const AseCorners tags = random_corners(seed, 70);
        DRAFT_ADD(draft, faces, (AseFace){corners, tags.index[0], traits & 2 ? tags.index[1] : 0});
        if (traits & 4) {
            DRAFT_ADD(draft, uv_faces, traits & 8 ? corners : random_corners(seed, count));
        }
        if (traits & 16) {
            DRAFT_ADD(draft, colour_faces, random_corners(seed, count));
        }
    }
    return draft_mesh(draft);
}

static void random_meshes_survive_the_round_trip(void **state) {
    Fixture *fixture = *state;
    uint64_t seed = 1;
    for (unsigned round = 0; round < 60; round++) {
        AseMesh meshes[10];
        for (unsigned i = 0; i < COUNT_OF(meshes); i++) {
            meshes[i] = random_mesh(fixture, &seed, i % 2 ? 5 : 400);
        }
        fixture->settings.axes = round % 3;
        fixture->settings.grid = (const float[]){0, 0.001F, 0, 0.05F, 700}[round % 5];
        assert_round_trip(draft_create(fixture), meshes, COUNT_OF(meshes));
    }
}

static void ten_thousand_tiny_meshes_survive_it(void **state) {
    Fixture *fixture = *state;
    uint64_t seed = 2;
    AseMesh *meshes = ARENA_ARRAY(fixture->arena, AseMesh, 10000);
    for (unsigned i = 0; i < 10000; i++) {
        meshes[i] = random_mesh(fixture, &seed, 6);
    }
    assert_round_trip(draft_create(fixture), meshes, 10000);
}

static void a_large_shuffled_mesh_gets_wide_indices_and_a_good_order_on_any_threads(void **state) {
    Fixture *fixture = *state;
    Draft *draft = draft_sheet(fixture, 255);
    uint64_t seed = 3;
    for (uint32_t i = draft->faces.count - 1; i > 0; i--) {
        const uint32_t other = (uint32_t)(random_next(&seed) % (i + 1));
        const AseFace face = draft->faces.items[other];
        draft->faces.items[other] = draft->faces.items[i];
        draft->faces.items[i] = face;
    }
    for (uint32_t i = 0; i < draft->faces.count; i++) {
        draft->uv_faces.items[i] = draft->faces.items[i].positions;
    }
    const AseMesh source = draft_mesh(draft);
    const Decoded *decoded = assert_round_trip(draft, &source, 1);
    const CookMesh *mesh = &decoded->geometry.meshes[0];
    assert_int_equal(mesh->vertex_count, 65536);
    assert_int_equal(mesh->index_size, 4);
    const unsigned *indices = (const unsigned *)decoded->data.indices;
    assert_true(meshopt_analyzeVertexCache(indices, mesh->index_count, mesh->vertex_count, 16, 0, 0).acmr < 0.7F);

    fixture->worker = jobs_start(fixture->arena, 1);
    const Decoded *alone = cook_draft(draft);
    assert_int_equal(alone->payload.size, decoded->payload.size);
    assert_memory_equal(alone->payload.data, decoded->payload.data, decoded->payload.size);
}

static void every_processor_gives_the_same_payload(void **state) {
    Fixture *fixture = *state;
    uint64_t seed = 4;
    AseMesh meshes[20];
    for (unsigned i = 0; i < COUNT_OF(meshes); i++) {
        meshes[i] = random_mesh(fixture, &seed, 300);
        CookVec3 *normals = ARENA_ARRAY(fixture->arena, CookVec3, 3 * (size_t)meshes[i].face_count);
        for (uint32_t corner = 0; corner < 3 * meshes[i].face_count; corner++) {
            const uint32_t *at = meshes[i].faces[corner / 3].positions.index;
            const CookVec3 *p = meshes[i].positions;
            normals[corner] = vec3_cross(vec3_sub(p[at[1]], p[at[0]]), vec3_sub(p[at[2]], p[at[0]]));
        }
        meshes[i].normals = i % 2 ? normals : NULL;
    }
    Draft *scene = draft_create(fixture);
    scene->node.matrix = (CookMatrix){{1, 0.1F, 0}, {-0.1F, 1, 0}, {0, 0, 3}, {0, 0, 0}};
    const Bytes best = cook_meshes(scene, meshes, COUNT_OF(meshes))->payload;
    fixture->settings.cpu = CPU_BASELINE;
    const Bytes baseline = cook_meshes(scene, meshes, COUNT_OF(meshes))->payload;
    assert_int_equal(baseline.size, best.size);
    assert_memory_equal(baseline.data, best.data, best.size);
}

static void a_large_mesh_keeps_narrow_indices_while_they_fit(void **state) {
    const Draft *draft = draft_sheet(*state, 140);
    const AseMesh source = draft_mesh(draft);
    assert_int_equal(assert_round_trip(draft, &source, 1)->geometry.meshes[0].index_size, 2);
}

static void equal_corners_weld_across_entries_and_signs_of_zero(void **state) {
    static const CookVec3 soup[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 1, -0.0F}, {0, 1, 0}, {-0.0F, -0.0F, 0}};
    Draft *draft = draft_create(*state);
    for (uint32_t i = 0; i < 6; i++) {
        DRAFT_ADD(draft, positions, soup[i]);
        DRAFT_ADD(draft, uvs, (AseUv){soup[i].x, soup[i].y});
    }
    for (uint32_t i = 0; i < 6; i += 3) {
        DRAFT_ADD(draft, faces, (AseFace){{{i, i + 1, i + 2}}, 0, 0});
        DRAFT_ADD(draft, uv_faces, (AseCorners){{i, i + 1, i + 2}});
    }
    const Decoded *decoded = cook_draft(draft);
    assert_int_equal(decoded->record.vertex_count, 4);
    assert_int_equal(decoded->geometry.point_count, 6);
    draft->uvs.items[3].u = 0.5F;
    assert_int_equal(cook_draft(draft)->record.vertex_count, 5);
}

static void each_corner_gets_its_own_colour_and_white_is_not_stored(void **state) {
    Draft *draft = draft_sheet(*state, 1);
    static const CookVec3 colours[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {7, 1, 1}};
    for (uint32_t i = 0; i < COUNT_OF(colours); i++) {
        DRAFT_ADD(draft, colours, colours[i]);
    }
    DRAFT_ADD(draft, colour_faces, (AseCorners){{2, 0, 1}});
    DRAFT_ADD(draft, colour_faces, (AseCorners){{1, 3, 0}});
    const AseMesh source = draft_mesh(draft);
    assert_int_equal(assert_round_trip(draft, &source, 1)->record.colour_count, 5);
    draft->colour_faces.items[0] = draft->colour_faces.items[1] = (AseCorners){{3, 4, 3}};
    assert_int_equal(cook_draft(draft)->record.colour_count, 0);
}

static void bounds_leave_out_dropped_faces_and_unused_positions(void **state) {
    Draft *draft = draft_sheet(*state, 1);
    draft->uv_faces.items = NULL;
    static const CookVec3 more[] = {{2, 0, 0}, {9, 9, 9}, {9, 9, 9}, {-50, 0, 0}};
    for (uint32_t i = 0; i < COUNT_OF(more); i++) {
        DRAFT_ADD(draft, positions, more[i]);
    }
    DRAFT_ADD(draft, faces, (AseFace){{{0, 5, 6}}, 1, 0});
    DRAFT_ADD(draft, faces, (AseFace){{{0, 1, 4}}, 1, 0}); // in a line, and so it stays
    const Shape *shape = &cook_draft(draft)->geometry.shapes[0];
    assert_int_equal(shape->triangles.count, 3);
    assert_int_equal(shape->points.count, 5);
    assert_true(vec3_equal(shape->measure.bounds.box.max, (CookVec3){2, 1, 0}));
    assert_true(vec3_equal(shape->measure.bounds.centroid.centre, (CookVec3){0.8F, 0.4F, 0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(random_meshes_survive_the_round_trip),
        FIXTURE_TEST(ten_thousand_tiny_meshes_survive_it),
        FIXTURE_TEST(a_large_shuffled_mesh_gets_wide_indices_and_a_good_order_on_any_threads),
        FIXTURE_TEST(every_processor_gives_the_same_payload),
        FIXTURE_TEST(a_large_mesh_keeps_narrow_indices_while_they_fit),
        FIXTURE_TEST(equal_corners_weld_across_entries_and_signs_of_zero),
        FIXTURE_TEST(each_corner_gets_its_own_colour_and_white_is_not_stored),
        FIXTURE_TEST(bounds_leave_out_dropped_faces_and_unused_positions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
