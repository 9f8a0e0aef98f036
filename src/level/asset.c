#include "level/asset.h"

#include "level/cache.h"
#include "level/fingerprint.h"
#include "level/progress.h"

#include <stdlib.h>
#include <string.h>

// What cooking one file makes. The cache keeps this record, then each of its arrays.
typedef struct Cooked {
    AseScene scene;
    Geometry geometry;
    Chunk chunk;
} Cooked;

#define COUNT_ARRAY(Record, array, count) +1
enum {
    PART_COUNT = 2 ASE_SCENE_ARRAYS(COUNT_ARRAY) GEOMETRY_ARRAYS(COUNT_ARRAY),
};

static void store_cooked(Cache *cache, const CacheKey *key, const Cooked *cooked, const Diagnostics *diagnostics) {
#define SCENE_PART(Record, array, count) {(const uint8_t *)cooked->scene.array, cooked->scene.count * sizeof(Record)},
#define GEOMETRY_PART(Record, array, count) \
    {(const uint8_t *)cooked->geometry.array, cooked->geometry.count * sizeof(Record)},
    const Bytes parts[PART_COUNT] = {{(const uint8_t *)cooked, sizeof *cooked},
                                     cooked->chunk.stored,
                                     ASE_SCENE_ARRAYS(SCENE_PART) GEOMETRY_ARRAYS(GEOMETRY_PART)};
    cache_store(cache, key, parts, PART_COUNT, diagnostics);
}

static bool fetch_cooked(Cache *cache, const CacheKey *key, Cooked *cooked, Diagnostics *diagnostics) {
    Bytes parts[PART_COUNT];
    if (!cache_fetch(cache, key, parts, PART_COUNT, diagnostics)) {
        return false;
    }
    const Bytes *part = parts;
    memcpy(cooked, part++->data, sizeof *cooked);
    cooked->chunk.stored = *part++;
#define SCENE_ARRAY(Record, array, count) cooked->scene.array = (const Record *)part++->data;
#define GEOMETRY_ARRAY(Record, array, count) cooked->geometry.array = (const Record *)part++->data;
    ASE_SCENE_ARRAYS(SCENE_ARRAY)
    GEOMETRY_ARRAYS(GEOMETRY_ARRAY)
    return true;
}

// The settings that `text` spells out, and no other: one that is not here cannot act, so it cannot make the cache
// stale.
typedef struct Recipe {
    Settings settings;
    const char *text;
} Recipe;

static Recipe recipe_of(const Build *build, float grid) {
    const Settings *all = build->settings;
    return (Recipe){
        // The processor changes no result.
        {.cpu = all->cpu, .effort = all->effort, .axes = all->axes, .grid = grid, .code_page = all->code_page},
        text_format(build->arena, "ase %d %d %a %s", all->effort, all->axes, (double)grid, settings_code_page(all)),
    };
}

typedef struct Turn {
    uint32_t asset;
    int64_t urgency;
} Turn;

typedef struct AssetJobs {
    Build *build;
    const Turn *turns;
    Recipe for_rooms, for_models;
    Diagnostics *diagnostics; // one for each asset
} AssetJobs;

static void report_empty(const AseFile *file, float grid, Diagnostics *diagnostics) {
    bool had_faces = false;
    for (uint32_t i = 0; i < file->mesh_count; i++) {
        had_faces |= file->meshes[i].face_count > 0;
    }
    report(diagnostics, CODE_ROOM_EMPTY, (Place){file->path, 1}, "", "%s",
           had_faces && grid > 0
               ? "no triangle of the file is left once it is snapped to the grid; give --grid a smaller step"
               : "the file has no triangle; export it again with its meshes selected and Mesh Definition ticked");
}

static Cooked cook_input(const Build *build, const Recipe *recipe, const Input *input, Worker *worker,
                         Diagnostics *diagnostics) {
    Arena *arena = build->arena;
    Cooked cooked = {0};
    AseFile file;
    if (!ase_read(&file, input, &recipe->settings, arena, worker, diagnostics)) {
        return cooked;
    }
    cooked.scene = file.scene;
    const Bytes payload = geometry_cook(&cooked.geometry, &file, &recipe->settings, arena, worker, diagnostics);
    cooked.chunk = chunk_compress(payload, GEOMETRY_ZSTD_LEVEL, arena, worker);
    if (cooked.geometry.mesh_count == 0 && !diagnostics_fatal(diagnostics)) {
        report_empty(&file, recipe->settings.grid, diagnostics);
    }
    return cooked;
}

static Cooked fetch_or_cook(const Build *build, const Recipe *recipe, Input *input, Worker *worker,
                            Diagnostics *diagnostics) {
    Cache *cache = build->settings->cache;
    if (!cache) {
        return cook_input(build, recipe, input, worker, diagnostics);
    }
    Fingerprint *fingerprint = fingerprint_start(input, worker->scratch);
    CacheKey key = {.name = input->path, .settings = bytes_of_text(recipe->text)};
    Cooked cooked;
    if (cache_may_hit(cache) && fingerprint_finish(fingerprint, &key.content, worker) == 0 &&
        fetch_cooked(cache, &key, &cooked, diagnostics)) {
        return cooked;
    }
    cooked = cook_input(build, recipe, input, worker, diagnostics);
    if (fingerprint_finish(fingerprint, &key.content, worker) == 0) {
        store_cooked(cache, &key, &cooked, diagnostics);
    }
    return cooked;
}

static void cook_asset(void *context, size_t turn, Worker *worker) {
    const AssetJobs *jobs = context;
    const uint32_t index = jobs->turns[turn].asset;
    Asset *asset = &jobs->build->assets.items[index];
    Diagnostics *diagnostics = &jobs->diagnostics[index];
    Input input;
    if (asset->path && input_open(&input, worker->scratch, asset->path, asset->named_at, diagnostics)) {
        const Recipe *recipe = index < jobs->build->world.rooms.count ? &jobs->for_rooms : &jobs->for_models;
        const Cooked cooked = fetch_or_cook(jobs->build, recipe, &input, worker, diagnostics);
        asset->scene = cooked.scene;
        asset->geometry = cooked.geometry;
        asset->chunk = cooked.chunk;
    }
    progress_step(jobs->build->settings->progress);
}

static int most_urgent_first(const void *a, const void *b) {
    const int64_t first = ((const Turn *)a)->urgency;
    const int64_t second = ((const Turn *)b)->urgency;
    return (first < second) - (first > second);
}

// What will take longest starts first, so that no core is left with it at the end: the largest file or, when most will
// come from the cache, the one saved last. The order changes no result.
static const Turn *plan_turns(const Build *build) {
    Turn *turns = ARENA_ARRAY(build->arena, Turn, build->assets.count);
    for (uint32_t i = 0; i < build->assets.count; i++) {
        const char *path = build->assets.items[i].path;
        const FileStatus status = path ? file_status(path) : (FileStatus){0};
        turns[i] = (Turn){i, cache_may_hit(build->settings->cache) ? status.modified : (int64_t)status.size};
    }
    qsort(turns, build->assets.count, sizeof(Turn), most_urgent_first);
    return turns;
}

static void add_asset(Build *build, const char *written, uint32_t line) {
    const Place place = {build->world.path, line};
    const Asset asset = {.path = finder_world_file(build->finder, written, place), .named_at = place};
    LIST_PUSH(build->arena, &build->assets, asset);
    if (asset.path) {
        LIST_PUSH(build->arena, &build->inputs, asset.path);
    }
}

void assets_cook(Build *build) {
    const World *world = &build->world;
    for (uint32_t i = 0; i < world->rooms.count; i++) {
        add_asset(build, world->rooms.items[i].file, world->rooms.items[i].line);
    }
    for (uint32_t i = 0; i < world->models.count; i++) {
        add_asset(build, world->models.items[i].file, world->models.items[i].line);
    }
    AssetJobs jobs = {
        .build = build,
        .turns = plan_turns(build),
        .for_rooms = recipe_of(build, build->settings->grid),
        .for_models = recipe_of(build, 0), // the grid is in the level's units, and an instance may have any scale
        .diagnostics = ARENA_ARRAY(build->arena, Diagnostics, build->assets.count),
    };
    for (uint32_t i = 0; i < build->assets.count; i++) {
        jobs.diagnostics[i] = (Diagnostics){.arena = build->arena};
    }
    progress_expect(build->settings->progress, build->assets.count);
    jobs_run(build->worker, build->assets.count, cook_asset, &jobs);
    for (uint32_t i = 0; i < build->assets.count; i++) {
        diagnostics_merge(build->diagnostics, &jobs.diagnostics[i]);
    }
}
