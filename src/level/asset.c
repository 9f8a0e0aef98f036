#include "level/asset.h"

typedef struct AssetJobs {
    Build *build;
    Diagnostics *diagnostics; // one for each asset
} AssetJobs;

static void cook_asset(void *context, size_t index, Worker *worker) {
    const AssetJobs *jobs = context;
    const Build *build = jobs->build;
    Asset *asset = &build->assets.items[index];
    Diagnostics *diagnostics = &jobs->diagnostics[index];
    Input input;
    AseFile file;
    if (!asset->path || !input_open(&input, worker->scratch, asset->path, asset->named_at, diagnostics) ||
        !ase_read(&file, &input, build->settings, build->arena, worker, diagnostics)) {
        return;
    }
    asset->scene = file.scene;
    const Bytes payload = geometry_cook(&asset->geometry, &file, build->settings, build->arena, worker, diagnostics);
    asset->chunk = chunk_compress(payload, GEOMETRY_ZSTD_LEVEL, build->arena, worker);
    if (asset->geometry.mesh_count == 0 && !diagnostics_fatal(diagnostics)) {
        report(diagnostics, CODE_ROOM_EMPTY, (Place){asset->path, 1}, "",
               "the file has no triangle; export it again with its meshes selected and Mesh Definition ticked");
    }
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
    for (uint32_t i = 0; i < build->world.rooms.count; i++) {
        add_asset(build, build->world.rooms.items[i].file, build->world.rooms.items[i].line);
    }
    AssetJobs jobs = {build, ARENA_ARRAY(build->arena, Diagnostics, build->assets.count)};
    for (uint32_t i = 0; i < build->assets.count; i++) {
        jobs.diagnostics[i] = (Diagnostics){.arena = build->arena};
    }
    jobs_run(build->worker, build->assets.count, cook_asset, &jobs);
    for (uint32_t i = 0; i < build->assets.count; i++) {
        diagnostics_merge(build->diagnostics, &jobs.diagnostics[i]);
    }
}
