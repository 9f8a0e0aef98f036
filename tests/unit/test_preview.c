// The rasteriser through its own interface. tests/cli/test_preview.py checks what the pictures show.
#include "cooking.h"
#include "preview/preview.h"

#include "base/vector.h"

#include <string.h>

enum {
    WIDTH = 157, // neither is a whole number of tiles or of blocks
    HEIGHT = 91,
    PIXELS = WIDTH * HEIGHT,
    VIEWS = 24,
};

typedef struct Picture {
    uint8_t rgba[PIXELS * 4];
    uint32_t objects[PIXELS];
} Picture;

typedef struct Views {
    const Preview *preview;
    CookVisible everything;
    CookCamera cameras[VIEWS];
    Picture *pictures;
} Views;

static void draw_view(void *context, size_t index, Worker *worker) {
    const Views *views = context;
    Picture *picture = &views->pictures[index];
    const CookFrame frame = {.camera = views->cameras[index], .visible = &views->everything};
    preview_draw(views->preview, &(Shot){frame, WIDTH, HEIGHT, picture->rgba, picture->objects}, worker);
}

static CookLevel *open_sample(Fixture *fixture) {
    return fixture_open(fixture, fixture_cook(fixture, PROJECT_FOLDER "/samples/level/world.xml"));
}

// From above the furniture of each room in turn, in any direction.
static Views draw_views(Fixture *fixture, CookLevel *level, Cpu cpu) {
    const CookWorld *world = cook_world(level);
    const Preview *preview = preview_open(level, NULL, cpu, fixture->worker, fixture->arena, &(CookError){0});
    assert_non_null(preview);
    Views views = {.preview = preview,
                   .everything = preview_everything(world, COOK_NONE, fixture->arena),
                   .pictures = ARENA_ARRAY(fixture->arena, Picture, VIEWS)};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < VIEWS; i++) {
        const CookVec3 middle = box_middle(world->rooms[i % world->room_count].bounds.box);
        const CookVec3 offset = {random_between(&seed, -90, 90), random_between(&seed, -90, 90),
                                 random_between(&seed, 0, 90)};
        views.cameras[i] = cook_camera(world, vec3_add(middle, offset), middle);
    }
    jobs_run(fixture->worker, VIEWS, draw_view, &views);
    return views;
}

static void every_instruction_set_draws_the_same_pixels(void **state) {
    CookLevel *level = open_sample(*state);
    const Views narrow = draw_views(*state, level, CPU_BASELINE);
    const Views wide = draw_views(*state, level, cpu_best());
    assert_int_equal(memcmp(narrow.pictures, wide.pictures, VIEWS * sizeof(Picture)), 0);
}

static void closed_rooms_show_no_cracks(void **state) {
    const Views views = draw_views(*state, open_sample(*state), cpu_best());
    for (size_t i = 0; i < (size_t)VIEWS * PIXELS; i++) {
        assert_int_not_equal(views.pictures[i / PIXELS].objects[i % PIXELS], COOK_NONE);
    }
}

// Drawing only the objects that the pixels name must give those same pixels.
static void pixels_name_the_objects_that_show(void **state) {
    Fixture *fixture = *state;
    const Views views = draw_views(fixture, open_sample(fixture), cpu_best());
    const uint32_t total = views.everything.object_count;
    for (size_t view = 0; view < VIEWS; view++) {
        bool *shows = ARENA_ZEROED(fixture->arena, bool, total);
        for (size_t i = 0; i < PIXELS; i++) {
            shows[views.pictures[view].objects[i]] = true;
        }
        LIST(uint32_t) shown = {0};
        for (uint32_t object = 0; object < total; object++) {
            if (shows[object]) {
                LIST_PUSH(fixture->arena, &shown, object);
            }
        }
        assert_in_range(shown.count, 2, total / 2);
        const CookVisible visible = {.objects = shown.items, .object_count = shown.count};
        uint32_t *objects = ARENA_ARRAY(fixture->arena, uint32_t, PIXELS);
        const CookFrame frame = {.camera = views.cameras[view], .visible = &visible};
        preview_draw(views.preview, &(Shot){frame, WIDTH, HEIGHT, NULL, objects}, fixture->worker);
        assert_int_equal(memcmp(objects, views.pictures[view].objects, sizeof(uint32_t[PIXELS])), 0);
    }
}

static void draw_calls_run_from_opaque_to_the_nearest_glass(void **state) {
    Fixture *fixture = *state;
    const CookWorld *world = cook_world(open_sample(fixture));
    const CookVisible visible = preview_everything(world, COOK_NONE, fixture->arena);
    const CookFrame frame = {.camera = cook_overview(world, COOK_NONE, 1, 0), .visible = &visible};
    const size_t count = cook_draw_calls(world, &frame, NULL, 0);
    CookDrawCall *calls = ARENA_ZEROED(fixture->arena, CookDrawCall, count);
    assert_int_equal(cook_draw_calls(world, &frame, calls, count - 1), count);
    assert_true(calls[0].handedness == 0);
    cook_draw_calls(world, &frame, calls, count);

    uint64_t triangles = 0;
    for (size_t i = 0; i < count; i++) {
        triangles += calls[i].back ? 0 : world->draws[calls[i].draw].index_count / 3;
        assert_true(i == 0 || calls[i - 1].method <= calls[i].method);
        assert_true(i == 0 || calls[i - 1].method != COOK_METHOD_BLENDED || calls[i - 1].distance >= calls[i].distance);
    }
    assert_int_equal(calls[count - 2].method, COOK_METHOD_BLENDED);
    assert_int_equal(triangles, visible.triangle_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_instruction_set_draws_the_same_pixels),
        FIXTURE_TEST(closed_rooms_show_no_cracks),
        FIXTURE_TEST(pixels_name_the_objects_that_show),
        FIXTURE_TEST(draw_calls_run_from_opaque_to_the_nearest_glass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
