#include "support.h"

#include "base/angle.h"
#include "base/vector.h"
#include "mesh/bounds.h"

static double distance(CookVec3 a, CookVec3 b) {
    const double x = (double)a.x - b.x;
    const double y = (double)a.y - b.y;
    const double z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

static double reach(CookVec3 centre, const CookVec3 *points, uint32_t count) {
    double farthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        farthest = fmax(farthest, distance(centre, points[i]));
    }
    return farthest;
}

// Each sphere holds every point, and would not with the next radius down.
static CookBounds checked_bounds(const CookVec3 *points, uint32_t count) {
    const CookBounds bounds = cloud_measure(points, count, NULL).measure.bounds;
    for (CookSphereKind kind = COOK_SPHERE_MINIMAL; kind <= COOK_SPHERE_CENTROID; kind++) {
        const CookSphere sphere = bounds_sphere(&bounds, kind);
        const double needed = reach(sphere.centre, points, count);
        assert_true(needed <= sphere.radius);
        assert_true(needed > nextafterf(sphere.radius, -1));
        assert_true(bounds.minimal.radius <= sphere.radius);
    }
    return bounds;
}

static CookVec3 random_point(uint64_t *seed, float size) {
    const float x = random_between(seed, -size, size);
    const float y = random_between(seed, -size, size);
    return (CookVec3){x, y, random_between(seed, -size, size)};
}

static void a_cube_with_a_spike_has_three_different_spheres(void **state) {
    (void)state;
    CookVec3 points[9] = {[8] = {0, 0, 2.69F}};
    for (unsigned corner = 0; corner < 8; corner++) {
        points[corner] = box_corner((CookBox){{-1, -1, -1}, {1, 1, 1}}, corner);
    }
    const CookBounds bounds = checked_bounds(points, 9);
    assert_true(vec3_equal(bounds.box.min, points[0]) && vec3_equal(bounds.box.max, (CookVec3){1, 1, 2.69F}));
    assert_true(distance(bounds.centroid.centre, (CookVec3){0, 0, 0.2989F}) < 5e-5);
    assert_float_equal(bounds.centroid.radius, 2.3911, 5e-5);
    assert_float_equal(bounds.box_centre.radius, 2.3247, 5e-5);
    assert_float_equal(bounds.minimal.radius, 2.1160, 5e-5);
}

static void spheres_hold_their_points_at_any_size_and_distance(void **state) {
    (void)state;
    static const float sizes[] = {1e-30F, 1e-6F, 1, 1000, 1e25F};
    uint64_t seed = 1;
    for (unsigned round = 0; round < 4000; round++) {
        const float size = sizes[round % COUNT_OF(sizes)];
        const CookVec3 middle = random_point(&seed, size * (round % 3 ? 1.0F : 1e6F));
        const uint32_t count = 1 + round % 13;
        CookVec3 points[13];
        for (uint32_t i = 0; i < count; i++) {
            points[i] = vec3_add(middle, random_point(&seed, size));
        }
        checked_bounds(points, count);
    }
}

// Two to four points of a unit sphere that have its centre between them, so that no smaller sphere holds them.
static uint32_t plant_support(CookVec3 *points, uint64_t *seed) {
    const uint32_t count = 2 + (uint32_t)(random_next(seed) % 3);
    CookVec3 sum = {0};
    for (uint32_t i = 0; i + 1 < count; i++) {
        points[i] = vec3_normalise(random_point(seed, 1));
        sum = vec3_sub(sum, points[i]);
    }
    points[count - 1] = vec3_normalise(sum);
    return count;
}

static void the_minimal_sphere_is_the_one_that_was_planted(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (unsigned round = 0; round < 1500; round++) {
        CookVec3 points[200];
        const uint32_t planted = plant_support(points + 100, &seed);
        for (uint32_t i = 0; i < COUNT_OF(points); i++) {
            if (i < 100 || i >= 100 + planted) {
                const float depth = random_between(&seed, round % 2 ? 0.9999F : 0, 1);
                points[i] = vec3_scale(vec3_normalise(random_point(&seed, 1)), depth);
            }
        }
        assert_float_equal(checked_bounds(points, COUNT_OF(points)).minimal.radius, 1, 5e-7);
    }
}

static void circles_lines_and_repeats_are_exact_in_any_order(void **state) {
    const Fixture *fixture = *state;
    enum {
        COUNT = 60000
    };
    CookVec3 *circle = ARENA_ARRAY(fixture->arena, CookVec3, COUNT);
    CookVec3 *line = ARENA_ARRAY(fixture->arena, CookVec3, COUNT);
    CookVec3 *square = ARENA_ARRAY(fixture->arena, CookVec3, COUNT);
    static const uint32_t strides[] = {1, COUNT - 1, 7919};
    for (unsigned order = 0; order < COUNT_OF(strides); order++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint32_t step = i * strides[order] % COUNT;
            const SineCosine turn = sine_cosine_of_degrees(step * 200.0 / COUNT);
            circle[i] = (CookVec3){(float)(3 * turn.cosine), (float)(4 * turn.cosine), (float)(5 * turn.sine)};
            line[i] = vec3_scale((CookVec3){2, 3, 6}, (float)step);
            square[i] = (CookVec3){step % 2 ? 6.0F : 0, step % 7 ? 8.0F : 0, 9};
        }
        assert_float_equal(checked_bounds(circle, COUNT).minimal.radius, 5, 2e-6);
        assert_true(checked_bounds(line, COUNT).minimal.radius == 3.5F * (COUNT - 1));
        assert_true(checked_bounds(square, COUNT).minimal.radius == 5);
    }
    const CookVec3 same[] = {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}};
    assert_true(checked_bounds(same, 3).minimal.radius == 0);
}

static void a_ball_turned_and_then_stretched_is_measured_by_its_points(void **state) {
    (void)state;
    CookVec3 ring[360];
    for (unsigned i = 0; i < COUNT_OF(ring); i++) {
        const SineCosine turn = sine_cosine_of_degrees(i);
        ring[i] = (CookVec3){(float)turn.cosine, (float)turn.sine, 0};
    }
    const float half = sqrtf(0.5F);
    const CookMatrix placement = {{4 * half, half, 0}, {-4 * half, half, 0}, {0, 0, 1}, {0, 0, 0}};
    assert_float_equal(cloud_measure(ring, COUNT_OF(ring), &placement).measure.bounds.minimal.radius, 4, 1e-6);
}

static void clouds_together_equal_their_placed_points_in_one(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (unsigned round = 0; round < 100; round++) {
        CookVec3 model[300];
        CookVec3 placed[12 * COUNT_OF(model)];
        CookMatrix placements[12];
        Cloud clouds[12];
        uint32_t total = 0;
        for (unsigned i = 0; i < COUNT_OF(model); i++) {
            model[i] = random_point(&seed, 1);
        }
        for (unsigned i = 0; i < COUNT_OF(clouds); i++) {
            placements[i].x = random_point(&seed, 2);
            placements[i].y = random_point(&seed, 2);
            placements[i].z = random_point(&seed, 2);
            placements[i].origin = random_point(&seed, (float)round);
            clouds[i] = cloud_measure(model, 1 + (uint32_t)(random_next(&seed) % COUNT_OF(model)), &placements[i]);
            for (uint32_t k = 0; k < clouds[i].count; k++) {
                placed[total++] = matrix_point(&placements[i], model[k]);
            }
        }
        const CookBounds joined = clouds_bounds(clouds, COUNT_OF(clouds));
        const CookBounds whole = checked_bounds(placed, total);
        assert_memory_equal(&joined.box, &whole.box, sizeof whole.box);
        for (CookSphereKind kind = COOK_SPHERE_MINIMAL; kind <= COOK_SPHERE_CENTROID; kind++) {
            const CookSphere sphere = bounds_sphere(&joined, kind);
            assert_true(reach(sphere.centre, placed, total) <= sphere.radius);
            assert_float_equal(sphere.radius / bounds_sphere(&whole, kind).radius, 1, 5e-7);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_with_a_spike_has_three_different_spheres),
        cmocka_unit_test(spheres_hold_their_points_at_any_size_and_distance),
        cmocka_unit_test(the_minimal_sphere_is_the_one_that_was_planted),
        FIXTURE_TEST(circles_lines_and_repeats_are_exact_in_any_order),
        cmocka_unit_test(a_ball_turned_and_then_stretched_is_measured_by_its_points),
        cmocka_unit_test(clouds_together_equal_their_placed_points_in_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
