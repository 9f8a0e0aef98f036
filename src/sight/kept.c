#include "sight/kept.h"

typedef struct Digest {
    Arena *arena;
    LIST(XXH128_hash_t) hashes;
} Digest;

static void add(Digest *digest, const void *bytes, size_t size) {
    LIST_PUSH(digest->arena, &digest->hashes, XXH3_128bits(bytes, size));
}

static void add_tables(Digest *digest, CookWorld world) {
    // An image acts only through its material, and is named in a finding. So its size may change freely.
    for (uint32_t i = 0; i < world.texture_count; i++) {
        add(digest, &world.textures[i].name, sizeof(CookString));
    }
    world.texture_count = 0;
#define ADD_TABLE(Record, array, count, tag) add(digest, world.array, world.count * sizeof(Record));
    COOK_TABLES(ADD_TABLE)
#undef ADD_TABLE
}

// What world.xml says that no table holds.
static void add_world(Digest *digest, const Build *build) {
    for (const WorldRoom *room = build->world.rooms.items; room < LIST_END(&build->world.rooms); room++) {
        add(digest, &room->line, sizeof room->line);
    }
    for (uint32_t i = 0; i < build->graph.door_count; i++) {
        const WorldDoor *door = build->graph.doors[i].source;
        add(digest, &door->line, sizeof door->line);
        add(digest, &door->box, door->has_box ? sizeof door->box : 0);
    }
}

CacheKey kept_key(const Build *build, bool checks_doors, Arena *arena) {
    Digest digest = {.arena = arena};
    add_tables(&digest, build_world(build));
    add_world(&digest, build);
    for (const Asset *asset = build->assets.items; asset < LIST_END(&build->assets); asset++) {
#define ADD_ARRAY(Record, array, count) add(&digest, asset->geometry.array, asset->geometry.count * sizeof(Record));
        GEOMETRY_ARRAYS(ADD_ARRAY)
#undef ADD_ARRAY
    }
    const Settings *settings = build->settings;
    const char *recipe =
        text_format(arena, "sight %d %d %a", checks_doors, settings->axes, (double)settings->smallest_opening);
    return (CacheKey){.name = text_format(arena, "the openings of %s", build->world.path),
                      .content = XXH3_128bits(digest.hashes.items, digest.hashes.count * sizeof(XXH128_hash_t)),
                      .settings = bytes_of_text(recipe)};
}

bool kept_fetch(Build *build, const CacheKey *key) {
#define NO_BYTES(Record, array, count, tag) {0},
    Bytes parts[] = {COOK_SIGHT_TABLES(NO_BYTES)};
#undef NO_BYTES
    if (!cache_fetch(build->settings->cache, key, parts, COUNT_OF(parts), build->diagnostics)) {
        return false;
    }
    const Bytes *part = parts;
    Tables *tables = &build->tables;
#define SET_TABLE(Record, array, total, tag)                                                \
    tables->array.count = tables->array.capacity = (uint32_t)(part->size / sizeof(Record)); \
    tables->array.items = (Record *)part++->data;
    COOK_SIGHT_TABLES(SET_TABLE)
#undef SET_TABLE
    return true;
}

void kept_store(const Build *build, const CacheKey *key, const Diagnostics *findings) {
    const CookWorld world = build_world(build);
#define TABLE_BYTES(Record, array, count, tag) {(const uint8_t *)world.array, world.count * sizeof(Record)},
    const Bytes parts[] = {COOK_SIGHT_TABLES(TABLE_BYTES)};
#undef TABLE_BYTES
    cache_store(build->settings->cache, key, parts, COUNT_OF(parts), findings);
}
