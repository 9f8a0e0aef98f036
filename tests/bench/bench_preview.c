// bench_preview level.pak: the rasteriser alone, on one core and on all of them.
#include "base/process.h"
#include "base/vector.h"
#include "preview/preview.h"

#include <stdio.h>

enum {
    RUNS = 10,
};

static void time_shot(const char *name, const Preview *preview, const Shot *shot, Worker *const workers[2]) {
    for (int i = 0; i < 2; i++) {
        double best = 1e9;
        for (int run = 0; run < RUNS; run++) {
            const double start = process_seconds();
            preview_draw(preview, shot, workers[i]);
            best = fmin(best, process_seconds() - start);
        }
        printf("preview_draw, %s, %ux%u, %llu triangles, %u thread(s): %.2f ms\n", name, shot->width, shot->height,
               (unsigned long long)shot->frame.visible->triangle_count, jobs_thread_count(workers[i]), best * 1e3);
    }
}

int main(int argc, char **argv) {
    CookError error = {.message = "usage: bench_preview level.pak"};
    CookLevel *level = argc == 2 ? cook_open_file(argv[1], NULL, &error) : NULL;
    Arena *arena = arena_create_shared(NULL);
    Worker *const workers[2] = {jobs_start(arena, 1), jobs_start(arena, 0)};
    const Preview *preview = level ? preview_open(level, NULL, cpu_best(), workers[1], arena, &error) : NULL;
    if (!preview) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const CookWorld *world = cook_world(level);
    const CookVisible everything = preview_everything(world, COOK_NONE, arena);
    Shot shot = {{cook_overview(world, COOK_NONE, 16.0F / 9, 0), &everything, NULL, false}, 1280, 720, NULL, NULL};
    shot.rgba = image_create(shot.width, shot.height, arena).rgba;
    time_shot("overview", preview, &shot, workers);

    const CookBox room = world->rooms[0].bounds.box;
    shot.frame.camera = cook_camera(world, vec3_lerp(room.min, room.max, 0.6F), box_middle(world->summary->bounds.box));
    time_shot("inside, with no culling", preview, &shot, workers);
    arena_destroy(arena);
    cook_close(level);
    return 0;
}
