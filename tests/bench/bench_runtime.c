// bench_runtime LEVEL.pak: times each call that a game makes to open, load and cull a level, on one core.
#include "../unit/points.h"

#include "base/vector.h"
#include "cook/visibility.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CAMERAS = 1024,
    MOST_SOURCE_ROOMS = 64,
};

typedef struct Bench {
    const char *path;
    CookLevel *level;
    CookQuery *query;
    CookCamera cameras[CAMERAS];
} Bench;

// Returns how many calls it made, or 0 if one failed.
typedef uint32_t Work(Bench *bench);

static uint32_t open_level(Bench *bench) {
    CookLevel *level = cook_open_file(bench->path, NULL, NULL);
    const bool is_open = level != NULL;
    cook_close(level);
    return is_open;
}

static uint32_t load_every_room(Bench *bench) {
    CookLevel *level = cook_open_file(bench->path, NULL, NULL);
    bool is_loaded = level != NULL;
    for (uint32_t room = 0; is_loaded && room < cook_world(level)->room_count; room++) {
        is_loaded = cook_load_room(level, room, NULL) == COOK_OK;
    }
    cook_close(level);
    return is_loaded;
}

static uint32_t read_every_piece(Bench *bench) {
    const CookWorld *world = cook_world(bench->level);
    bool is_read = true;
    for (uint32_t i = 0; is_read && i < world->geometry_count + world->texture_count; i++) {
        void *piece = i < world->geometry_count
                          ? (void *)cook_read_geometry(bench->level, i, NULL, NULL)
                          : (void *)cook_read_texture(bench->level, i - world->geometry_count, NULL, NULL);
        is_read = piece != NULL;
        free(piece);
    }
    return is_read;
}

static uint32_t verify_level(Bench *bench) {
    return cook_verify(bench->level, NULL) == COOK_OK;
}

static uint32_t create_query(Bench *bench) {
    CookQuery *query = cook_query_create(bench->level, NULL);
    const bool exists = query != NULL;
    cook_query_destroy(query);
    return exists;
}

static uint32_t find_rooms(Bench *bench) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < CAMERAS; i++) {
        found += cook_room_at(cook_world(bench->level), bench->cameras[i].eye) != COOK_NONE;
    }
    return found;
}

static uint32_t run_queries(Bench *bench) {
    for (uint32_t i = 0; i < CAMERAS; i++) {
        cook_query_run(bench->query, &bench->cameras[i]);
    }
    return CAMERAS;
}

static uint32_t list_rooms_seen(Bench *bench) {
    const uint32_t room_count = cook_world(bench->level)->room_count;
    const uint32_t count = min_u32(room_count, MOST_SOURCE_ROOMS);
    for (uint32_t i = 0; i < count; i++) {
        cook_query_rooms_seen_from(bench->query, i * (room_count / count));
    }
    return count;
}

static double seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// Prints the least processor time for a call over several runs, as other programs can only add to it.
static bool measure(const char *name, Work *work, Bench *bench) {
    double least = DBL_MAX;
    const double end = seconds() + 0.2;
    for (int run = 0; run < 5 || seconds() < end; run++) {
        const double start = seconds();
        uint64_t calls = 0;
        while (calls == 0 || seconds() < start + 0.002) {
            const uint32_t made = work(bench);
            if (made == 0) {
                fprintf(stderr, "%s failed\n", name);
                return false;
            }
            calls += made;
        }
        least = fmin(least, (seconds() - start) / (double)calls);
    }
    printf("%-32s %12.3f us\n", name, least * 1e6);
    return true;
}

// Each stands in the middle half of a room's box and looks level.
static void place_cameras(Bench *bench) {
    const CookWorld *world = cook_world(bench->level);
    uint64_t random = 1;
    for (uint32_t i = 0; i < CAMERAS; i++) {
        const CookBox box = world->rooms[random_next(&random) % world->room_count].bounds.box;
        const CookBox middle = {vec3_lerp(box.min, box.max, 0.25F), vec3_lerp(box.min, box.max, 0.75F)};
        const CookVec3 eye = random_point(&random, middle);
        bench->cameras[i] = cook_camera(world, eye, eye);
        bench->cameras[i].forward =
            axes_from_source(world->summary->axes, random_point(&random, (CookBox){{-1, -1, 0}, {1, 1, 0}}));
    }
}

static bool measure_all(Bench *bench) {
    static const char *const culls[] = {"cook_query_run doors", "cook_query_run depth 4", "cook_query_run frustum"};
    place_cameras(bench);
    bool is_sound = measure("cook_open_file", open_level, bench) &&
                    measure("open and load every room", load_every_room, bench) &&
                    measure("read every geometry and texture", read_every_piece, bench) &&
                    measure("cook_verify", verify_level, bench) && measure("cook_query_create", create_query, bench) &&
                    measure("cook_room_at", find_rooms, bench);
    cook_query_set_depth(bench->query, 4);
    for (CookCull cull = COOK_CULL_DOORS; cull <= COOK_CULL_FRUSTUM && is_sound; cull++) {
        cook_query_set_cull(bench->query, cull);
        is_sound = measure(culls[cull], run_queries, bench);
    }
    return is_sound && measure("cook_query_rooms_seen_from", list_rooms_seen, bench);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: bench_runtime LEVEL.pak\n");
        return 2;
    }
    CookError error;
    Bench bench = {.path = argv[1], .level = cook_open_file(argv[1], NULL, &error)};
    bench.query = bench.level ? cook_query_create(bench.level, &error) : NULL;
    if (!bench.query) {
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
    }
    const bool is_sound = bench.query && measure_all(&bench);
    cook_query_destroy(bench.query);
    cook_close(bench.level);
    return is_sound ? 0 : 1;
}
