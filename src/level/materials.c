#include "level/materials.h"

#include "base/vector.h"
#include "level/textures.h"
#include "mesh/uv_transform.h"
#include "texture/srgb.h"

#include <string.h>

// A material of one asset that a draw uses.
typedef struct Use {
    Asset *asset;
    uint32_t material;
    uint32_t tickets[COOK_MAP_COUNT]; // COOK_NONE for an empty slot
} Use;

typedef struct Materials {
    Build *build;
    Textures *textures;
    LIST(Use) uses;
    Names stored_materials, stored_samplers;
} Materials;

static uint32_t request_map(Materials *materials, const Asset *asset, const AseMaterial *material, CookMapSlot slot) {
    const AseMap *map = &material->maps[slot];
    const char *bitmap = map->bitmap ? ase_text(&asset->scene, map->bitmap) : NULL;
    // Quake's and Doom's tools name a material after its diffuse image.
    const char *name = slot == COOK_MAP_DIFFUSE && material->name ? ase_text(&asset->scene, material->name) : NULL;
    if (slot != COOK_MAP_DIFFUSE || (!bitmap && !name)) {
        return COOK_NONE;
    }
    const Place place = {asset->path, bitmap ? map->line : material->line};
    const char *path = finder_texture(materials->build->finder, bitmap, name, place);
    return path || (bitmap && slot == COOK_MAP_DIFFUSE) ? textures_request(materials->textures, path, slot, place)
                                                        : COOK_NONE;
}

static void gather_uses(Materials *materials, Asset *asset) {
    Arena *arena = materials->build->arena;
    asset->materials = ARENA_ARRAY(arena, uint32_t, asset->scene.material_count);
    memset(asset->materials, 0xFF, asset->scene.material_count * sizeof *asset->materials);
    for (uint32_t draw = 0; draw < asset->geometry.draw_count; draw++) {
        asset->materials[asset->geometry.draws[draw].material] = 0;
    }
    for (uint32_t i = 0; i < asset->scene.material_count; i++) {
        if (asset->materials[i] == COOK_NONE) {
            continue;
        }
        Use use = {.asset = asset, .material = i};
        for (CookMapSlot slot = 0; slot < COOK_MAP_COUNT; slot++) {
            use.tickets[slot] = request_map(materials, asset, &asset->scene.materials[i], slot);
        }
        LIST_PUSH(arena, &materials->uses, use);
    }
}

static uint32_t store_sampler(Materials *materials, const CookSampler *sampler) {
    Build *build = materials->build;
    const Bytes key = {(const uint8_t *)sampler, sizeof *sampler};
    const uint32_t index =
        names_intern_bytes(build->arena, &materials->stored_samplers, key, build->tables.samplers.count);
    if (index == build->tables.samplers.count) {
        LIST_PUSH(build->arena, &build->tables.samplers, *sampler);
    }
    return index;
}

static CookMap store_map(Materials *materials, const Use *use, CookMapSlot slot) {
    CookMap map = {COOK_NONE, COOK_NONE, {{1, 0, 0}, {0, 1, 0}}};
    if (use->tickets[slot] != COOK_NONE) {
        map.texture = textures_store(materials->textures, use->tickets[slot]);
    }
    if (map.texture != COOK_NONE) {
        map.sampler = store_sampler(materials, &(CookSampler){0});
        const UvTransform transform = uv_transform_of_map(&use->asset->scene.materials[use->material], slot);
        memcpy(map.transform, transform.rows, sizeof map.transform);
    }
    return map;
}

// It also turns NaN and -0 into 0.
static float unit(float value) {
    return clamp_float(value, 0, 1);
}

// In 3ds Max a map replaces the material's own value, as far as the map's amount goes. Here they multiply.
static float under_map(float value, const AseMap *map) {
    return 1 - (1 - unit(value)) * (1 - (map->bitmap ? unit(map->amount) : 1));
}

static void set_colours(CookMaterial *material, const AseMaterial *source) {
    const bool textured = material->maps[COOK_MAP_DIFFUSE].texture != COOK_NONE;
    for (int channel = 0; channel < 3; channel++) {
        const float diffuse = source->diffuse[channel];
        material->diffuse[channel] =
            srgb_to_linear(textured ? under_map(diffuse, &source->maps[COOK_MAP_DIFFUSE]) : diffuse);
        material->specular[channel] =
            srgb_to_linear(source->specular[channel]) * clamp_float(source->shine_strength, 0, 10);
    }
    material->opacity = unit(1 - source->transparency);
    material->glossiness = unit(source->shine);
    material->self_illumination = unit(source->self_illumination);
}

static uint32_t store_material(Materials *materials, const Use *use) {
    Build *build = materials->build;
    const AseMaterial *source = &use->asset->scene.materials[use->material];
    CookMaterial material = {.two_sided = source->two_sided != 0};
    for (CookMapSlot slot = 0; slot < COOK_MAP_COUNT; slot++) {
        material.maps[slot] = store_map(materials, use, slot);
    }
    set_colours(&material, source);
    material.method = material.opacity < 1 ? COOK_METHOD_BLENDED : COOK_METHOD_OPAQUE;

    // Materials that differ only in name are one, under the first name.
    const Bytes key = {(const uint8_t *)&material, sizeof material};
    const uint32_t index =
        names_intern_bytes(build->arena, &materials->stored_materials, key, build->tables.materials.count);
    if (index == build->tables.materials.count) {
        material.name = build_string(build, ase_text(&use->asset->scene, source->name));
        LIST_PUSH(build->arena, &build->tables.materials, material);
    }
    return index;
}

void materials_cook(Build *build) {
    Materials materials = {.build = build, .textures = textures_create(build)};
    for (uint32_t i = 0; i < build->assets.count; i++) {
        gather_uses(&materials, &build->assets.items[i]);
    }
    textures_cook(materials.textures);
    for (uint32_t i = 0; i < materials.uses.count; i++) {
        const Use *use = &materials.uses.items[i];
        use->asset->materials[use->material] = store_material(&materials, use);
    }
}
