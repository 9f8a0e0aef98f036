// Cameras and queries, as a game calls them. tests/cli/test_visible.py has the rules of culling.
#include "cooking.h"
#include "points.h"

#include "level/build.h"
#include "runtime/places.h"
#include "runtime/validate.h"
#include "sight/min_cut.h"

#include <stdlib.h>
#include <string.h>

enum {
    STUDY,
    KITCHEN,
    GARDEN,
    LOUNGE,
    BEDROOM,
};

static Bytes sample_pak(Fixture *fixture) {
    return fixture_cook(fixture, PROJECT_FOLDER "/samples/level/world.xml");
}

static CookVec3 in_clip_space(const CookCamera *camera, CookAxes axes, CookDepthRange range, CookVec3 source) {
    const CookProjection p = cook_view_projection(camera, axes, range);
    const CookVec3 v = axes_from_source(axes, source);
    float clip[4];
    for (int i = 0; i < 4; i++) {
        clip[i] = v.x * p.m[0][i] + v.y * p.m[1][i] + v.z * p.m[2][i] + p.m[3][i];
    }
    return (CookVec3){clip[0] / clip[3], clip[1] / clip[3], clip[2] / clip[3]};
}

static void assert_near(CookVec3 actual, CookVec3 expected) {
    assert_true(vec3_length(vec3_sub(actual, expected)) < 1e-4F);
}

static void the_picture_is_the_same_under_all_axes(void **state) {
    (void)state;
    static const float at_near[] = {0, 1, -1};
    static const float at_far[] = {1, 0, 1};
    for (CookAxes axes = COOK_AXES_SOURCE; axes <= COOK_AXES_GL; axes++) {
        // It stands at (1, 2, 3) and looks north, so east is to the right.
        CookCamera camera = {axes_from_source(axes, (CookVec3){1, 2, 3}),
                             axes_from_source(axes, (CookVec3){0, 7, 0}),
                             axes_up(axes),
                             90,
                             2,
                             1,
                             10};
        for (CookDepthRange range = COOK_DEPTH_ZERO_TO_ONE; range <= COOK_DEPTH_MINUS_ONE_TO_ONE; range++) {
            assert_near(in_clip_space(&camera, axes, range, (CookVec3){3, 3, 4}), (CookVec3){1, 1, at_near[range]});
            assert_near(in_clip_space(&camera, axes, range, (CookVec3){-9, 12, 3}),
                        (CookVec3){-0.5F, 0, at_far[range]});
        }
        camera.far_plane = 0;
        camera.forward = vec3_scale(camera.up, -1e-30F);
        assert_near(in_clip_space(&camera, axes, COOK_DEPTH_ONE_TO_ZERO, (CookVec3){1, 4, -1}),
                    (CookVec3){0, 0.5F, 0.25F});
    }
}

static void a_box_holds_its_faces(void **state) {
    (void)state;
    const CookBox box = {{0, 0, 0}, {1, 2, 3}};
    assert_true(cook_box_holds(box, box.min) && cook_box_holds(box, box.max));
    assert_false(cook_box_holds(box, (CookVec3){1, 2, 3.001F}) || cook_box_holds(box, (CookVec3){NAN, 1, 1}));
}

typedef struct Counts {
    uint32_t allocations, live;
    bool refuses;
} Counts;

static void *counted_allocate(void *user, size_t size) {
    Counts *counts = user;
    counts->allocations++;
    counts->live += !counts->refuses;
    return counts->refuses ? NULL : malloc(size);
}

static void counted_release(void *user, void *block) {
    ((Counts *)user)->live--;
    free(block);
}

static void assert_ascending(const uint32_t *indices, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        assert_true(indices[i - 1] < indices[i]);
    }
}

static void running_allocates_nothing(void **state) {
    const Bytes pak = sample_pak(*state);
    Counts counts = {0};
    CookLevel *level =
        cook_open_memory(pak.data, pak.size, &(CookAllocator){counted_allocate, counted_release, &counts}, NULL);
    const CookWorld *world = cook_world(level);
    CookQuery *query = cook_query_create(level, NULL);
    const uint32_t before = counts.allocations;
    uint64_t random = 1;
    for (uint32_t i = 0; i < 400; i++) {
        const CookVec3 eye = random_point(&random, world->summary->bounds.box);
        CookCamera camera = cook_camera(world, eye, i % 3 ? random_point(&random, world->summary->bounds.box) : eye);
        camera.eye.x = i % 50 ? camera.eye.x : i % 100 ? NAN : INFINITY;
        cook_query_set_cull(query, i / 100);
        const CookVisible *visible = i % 7 ? cook_query_run(query, &camera) : cook_query_rooms_seen_from(query, i % 6);
        assert_ascending(visible->rooms, visible->room_count);
        assert_ascending(visible->objects, visible->object_count);
    }
    assert_int_equal(counts.allocations, before);

    CookError error;
    counts.refuses = true;
    assert_null(cook_query_create(level, &error));
    assert_int_equal(error.status, COOK_ERROR_MEMORY);
    cook_query_destroy(query);
    cook_close(level);
    assert_int_equal(counts.live, 0);
}

static unsigned room_bits(const CookVisible *visible) {
    unsigned bits = 0;
    for (uint32_t i = 0; i < visible->room_count; i++) {
        bits |= 1U << visible->rooms[i];
    }
    return bits;
}

static void each_query_has_its_own_doors_and_depth(void **state) {
    const CookLevel *level = fixture_open(*state, sample_pak(*state));
    CookQuery *queries[2] = {cook_query_create(level, NULL), cook_query_create(level, NULL)};
    const CookVec3 eye = {190, 230, 160};
    const CookCamera camera = cook_camera(cook_world(level), eye, eye);
    assert_int_equal(cook_room_at(cook_world(level), eye), BEDROOM);
    assert_true(cook_query_cull(queries[0]) == COOK_CULL_DOORS && cook_query_depth(queries[0]) == 0);

    assert_true(cook_query_set_shut(queries[0], BEDROOM, STUDY, true) &&
                cook_query_set_shut(queries[0], LOUNGE, BEDROOM, true));
    assert_false(cook_query_set_shut(queries[0], BEDROOM, GARDEN, true) ||
                 cook_query_set_shut(queries[0], 0, 99, true));
    assert_true(cook_query_is_shut(queries[0], STUDY, BEDROOM) && !cook_query_is_shut(queries[1], STUDY, BEDROOM));
    assert_int_equal(room_bits(cook_query_run(queries[0], &camera)), 1 << BEDROOM);
    assert_int_equal(room_bits(cook_query_rooms_seen_from(queries[0], BEDROOM)), 1 << BEDROOM);
    assert_true(room_bits(cook_query_rooms_seen_from(queries[1], BEDROOM)) & 1 << GARDEN);

    cook_query_set_shut(queries[0], BEDROOM, STUDY, false);
    for (int i = 0; i < 2; i++) {
        cook_query_set_cull(queries[i], COOK_CULL_DEPTH);
        cook_query_set_depth(queries[i], 2);
        assert_int_equal(cook_query_depth(queries[i]), 2);
        assert_int_equal(room_bits(cook_query_run(queries[i], &camera)), 1 << BEDROOM | 1 << STUDY | i << LOUNGE);
        cook_query_destroy(queries[i]);
    }
}

static void the_far_plane_culls(void **state) {
    const CookLevel *level = fixture_open(*state, sample_pak(*state));
    CookQuery *query = cook_query_create(level, NULL);
    CookCamera camera = cook_camera(cook_world(level), (CookVec3){100, 375, 160}, (CookVec3){1000, 375, 160});
    assert_true(room_bits(cook_query_run(query, &camera)) & 1 << GARDEN);
    camera.far_plane = 500;
    assert_false(room_bits(cook_query_run(query, &camera)) & 1 << GARDEN);
    cook_query_destroy(query);
}

static void an_object_is_culled_where_the_game_puts_it(void **state) {
    const CookLevel *level = fixture_open(*state, sample_pak(*state));
    const CookWorld *world = cook_world(level);
    uint32_t fridge = 0;
    while (strcmp(cook_string(world, world->objects[fridge].name), "Fridge") != 0) {
        fridge++;
    }
    CookPose *pose = cook_pose_create(level, NULL);
    CookMatrix in_bedroom = matrix_identity();
    in_bedroom.origin = (CookVec3){190, 100, 0};
    cook_pose_set_node(pose, KITCHEN, cook_find_node(world, KITCHEN, "Fridge"), &in_bedroom, NULL);

    CookQuery *query = cook_query_create(level, NULL);
    const CookCamera cameras[2] = {cook_camera(world, (CookVec3){700, 600, 160}, (CookVec3){656, 866, 100}),
                                   cook_camera(world, (CookVec3){190, 400, 160}, in_bedroom.origin)};
    for (CookCull cull = COOK_CULL_DOORS; cull <= COOK_CULL_FRUSTUM; cull++) {
        for (int i = 0; i < 4; i++) {
            const int moved = i / 2;
            cook_query_set_cull(query, cull);
            cook_query_follow(query, moved ? pose : NULL);
            cook_query_run(query, &cameras[i % 2]);
            assert_int_equal(cook_query_verdict(query, fridge) == COOK_DRAWN, i % 2 == moved);
        }
    }
    cook_query_destroy(query);
    cook_pose_destroy(pose);
}

#define ASSERT_REFUSED(table, count, damage)                                              \
    do {                                                                                  \
        CookWorld copy = *world;                                                          \
        __typeof__(((Tables *)NULL)->table.items) table =                                 \
            arena_copy(fixture->arena, world->table, world->count, sizeof *world->table); \
        damage;                                                                           \
        copy.table = table;                                                               \
        assert_non_null(cook_validate_sight(&copy));                                      \
    } while (0)

static void tables_that_would_lead_astray_are_refused(void **state) {
    Fixture *fixture = *state;
    const CookWorld *world = cook_world(fixture_open(fixture, sample_pak(fixture)));
    ASSERT_REFUSED(openings, opening_count, openings[0].rooms[1] = world->room_count);
    ASSERT_REFUSED(openings, opening_count, openings[0] = openings[2]);
    ASSERT_REFUSED(zones, zone_count, zones[1].portals.count = UINT32_MAX);
    ASSERT_REFUSED(portals, portal_count, portals[0].to = world->zone_count);
    ASSERT_REFUSED(portals, portal_count, portals[0].opening = world->opening_count);
    ASSERT_REFUSED(portals, portal_count, portals[0].box.min.x = NAN);
    ASSERT_REFUSED(contents, content_count, contents[0].object = world->object_count);
    ASSERT_REFUSED(splits, split_count, splits[1].children[0] = 0);
    ASSERT_REFUSED(splits, split_count, splits[0].children[1] = COOK_CHILD_IS_ZONE | world->zone_count);
    ASSERT_REFUSED(room_nodes, room_node_count, room_nodes[1].next = 1);
    ASSERT_REFUSED(room_nodes, room_node_count, room_nodes[1].item = world->room_count);
}

enum {
    NODES = 9,
    BONDS = 14,
};

static float cost_of_cut(unsigned in, const float *pulls, const Bond *bonds) {
    float cost = 0;
    for (unsigned node = 0; node < NODES; node++) {
        cost += max_float(in >> node & 1 ? -pulls[node] : pulls[node], 0);
    }
    for (const Bond *bond = bonds; bond < bonds + BONDS; bond++) {
        cost += (in >> bond->ends[0] ^ in >> bond->ends[1]) & 1 ? bond->strength : 0;
    }
    return cost;
}

static void no_cut_costs_less_than_the_minimum(void **state) {
    const Fixture *fixture = *state;
    uint64_t random = 1;
    for (int trial = 0; trial < 200; trial++) {
        float pulls[NODES];
        Bond bonds[BONDS];
        for (uint32_t i = 0; i < BONDS; i++) {
            pulls[i % NODES] = floorf(random_between(&random, -9, 10));
            const uint32_t other = (i + 1 + (uint32_t)(random_next(&random) % (NODES - 1))) % NODES;
            bonds[i] = (Bond){{i % NODES, other}, floorf(random_between(&random, 0, 6))};
        }
        const bool *is_in = min_cut(pulls, NODES, bonds, BONDS, fixture->arena);
        unsigned found = 0;
        for (unsigned node = 0; node < NODES; node++) {
            found |= (unsigned)is_in[node] << node;
        }
        for (unsigned in = 0; in < 1U << NODES; in++) {
            assert_true(cost_of_cut(found, pulls, bonds) <= cost_of_cut(in, pulls, bonds));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_same_under_all_axes),
        cmocka_unit_test(a_box_holds_its_faces),
        FIXTURE_TEST(running_allocates_nothing),
        FIXTURE_TEST(each_query_has_its_own_doors_and_depth),
        FIXTURE_TEST(the_far_plane_culls),
        FIXTURE_TEST(an_object_is_culled_where_the_game_puts_it),
        FIXTURE_TEST(tables_that_would_lead_astray_are_refused),
        FIXTURE_TEST(no_cut_costs_less_than_the_minimum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
