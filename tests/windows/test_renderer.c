// What the D3D11 module keeps on the GPU, and how it fails. test_d3d11.py checks its pictures.
#include "../unit/cooking.h"

#define COBJMACROS
#include <d3d11.h>

#include "cook/d3d11.h"
#include "preview/preview.h"

#include <stdlib.h>
#include <string.h>

typedef struct Gpu {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
} Gpu;

static Gpu create_gpu(D3D_FEATURE_LEVEL level) {
    Gpu gpu;
    assert_int_equal(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, 0, &level, 1, D3D11_SDK_VERSION, &gpu.device,
                                       NULL, &gpu.context),
                     S_OK);
    return gpu;
}

// Everything that a device made holds a reference to it.
static void assert_nothing_is_left(Gpu gpu) {
    ID3D11DeviceContext_ClearState(gpu.context);
    ID3D11DeviceContext_Release(gpu.context);
    assert_int_equal(ID3D11Device_Release(gpu.device), 0);
}

static CookStatus draw_room(Fixture *fixture, CookD3d11 *renderer, Gpu gpu, const CookLevel *level, uint32_t room) {
    const CookVisible visible = preview_everything(cook_world(level), room, fixture->arena);
    const CookFrame frame = {cook_overview(cook_world(level), room, 1, 0), &visible, NULL, true};
    return cook_d3d11_draw(renderer, gpu.context, &frame, NULL);
}

static void assert_holds(const CookD3d11 *renderer, uint32_t geometries, uint32_t textures) {
    assert_int_equal(cook_d3d11_counts(renderer).geometries, geometries);
    assert_int_equal(cook_d3d11_counts(renderer).textures, textures);
}

static void uploads_what_is_drawn_and_trims_what_is_not(void **state) {
    CookLevel *level = fixture_open(*state, fixture_small_pak(*state));
    const Gpu gpu = create_gpu(D3D_FEATURE_LEVEL_11_0);
    CookD3d11 *renderer = cook_d3d11_create(level, gpu.device, NULL);
    assert_holds(renderer, 0, 0);
    assert_int_equal(draw_room(*state, renderer, gpu, level, 0), COOK_OK);
    assert_holds(renderer, 1, 1);
    assert_null(cook_geometry_data(level, 0));

    assert_int_equal(cook_d3d11_load_room(renderer, 1, NULL), COOK_OK);
    assert_int_equal(cook_d3d11_load_room(renderer, 2, NULL), COOK_ERROR_ARGUMENT);
    assert_holds(renderer, 2, 2);
    assert_int_equal(cook_d3d11_counts(renderer).samplers, 1);

    draw_room(*state, renderer, gpu, level, 0);
    cook_d3d11_trim(renderer, 2);
    assert_holds(renderer, 2, 2);
    cook_d3d11_trim(renderer, 1);
    assert_holds(renderer, 1, 1);
    cook_d3d11_trim(renderer, 0);
    assert_holds(renderer, 0, 0);
    assert_int_equal(draw_room(*state, renderer, gpu, level, COOK_NONE), COOK_OK);
    assert_holds(renderer, 2, 2);
    cook_d3d11_destroy(renderer);
    assert_nothing_is_left(gpu);
}

typedef struct Heap {
    int until_failure, live;
} Heap;

static void *allocate(void *user, size_t size) {
    Heap *heap = user;
    if (heap->until_failure-- == 0) {
        return NULL;
    }
    heap->live++;
    return malloc(size);
}

static void release(void *user, void *block) {
    ((Heap *)user)->live--;
    free(block);
}

static void each_failed_allocation_can_be_tried_again(void **state) {
    const Bytes pak = fixture_small_pak(*state);
    const Gpu gpu = create_gpu(D3D_FEATURE_LEVEL_11_0);
    int failures = 0;
    for (bool failed = true; failed; failures += failed) {
        Heap heap = {.until_failure = -1};
        CookLevel *level = cook_open_memory(pak.data, pak.size, &(CookAllocator){allocate, release, &heap}, NULL);
        heap.until_failure = failures;
        CookD3d11 *renderer = cook_d3d11_create(level, gpu.device, NULL);
        const CookStatus status = renderer ? draw_room(*state, renderer, gpu, level, COOK_NONE) : COOK_ERROR_MEMORY;
        failed = heap.until_failure < 0;
        assert_int_equal(status, failed ? COOK_ERROR_MEMORY : COOK_OK);
        if (renderer && failed) {
            assert_int_equal(draw_room(*state, renderer, gpu, level, COOK_NONE), COOK_OK);
            assert_holds(renderer, 2, 2);
        }
        cook_d3d11_destroy(renderer);
        cook_close(level);
        assert_int_equal(heap.live, 0);
    }
    assert_true(failures >= 6);
    assert_nothing_is_left(gpu);
}

static void a_device_that_is_too_old_is_an_error(void **state) {
    CookLevel *level = fixture_open(*state, fixture_small_pak(*state));
    const Gpu gpu = create_gpu(D3D_FEATURE_LEVEL_9_1);
    CookError error;
    assert_null(cook_d3d11_create(level, gpu.device, &error));
    assert_int_equal(error.status, COOK_ERROR_DEVICE);
    assert_non_null(strstr(error.message, "10_0"));
    assert_nothing_is_left(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(uploads_what_is_drawn_and_trims_what_is_not),
        FIXTURE_TEST(each_failed_allocation_can_be_tried_again),
        FIXTURE_TEST(a_device_that_is_too_old_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
