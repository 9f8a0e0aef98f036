#include "level/materials.h"

#include "base/path.h"
#include "base/vector.h"
#include "level/texture_rules.h"
#include "level/textures.h"
#include "mesh/uv_transform.h"
#include "texture/srgb.h"

#include <string.h>

typedef struct MapUse {
    uint32_t ticket; // COOK_NONE for an empty slot
    CookSampler sampler;
    UvTransform transform;
} MapUse;

// A material of one asset that a draw uses.
typedef struct Use {
    Asset *asset;
    uint32_t material;
    MapUse maps[COOK_MAP_COUNT];
    const char *unexplained_alpha; // the diffuse image, if nothing says what an alpha in it is for
} Use;

typedef struct Materials {
    Build *build;
    TextureRules *rules;
    Textures *textures;
    LIST(Use) uses;
    Names stored_materials, stored_samplers;
    Names alphas_reported;
} Materials;

// Where a map's image is. Both are NULL for an empty slot.
typedef struct FoundMap {
    const char *bitmap, *path;
    Place place;
} FoundMap;

// It also turns NaN and -0 into 0.
static float unit(float value) {
    return clamp_float(value, 0, 1);
}

static FoundMap find_map(Finder *finder, const Asset *asset, const AseMaterial *material, CookMapSlot slot) {
    const AseMap *map = &material->maps[slot];
    FoundMap found = {.bitmap = map->bitmap ? ase_text(&asset->scene, map->bitmap) : NULL,
                      .place = {asset->path, map->bitmap ? map->line : material->line}};
    // Quake's and Doom's tools name a material after its diffuse image.
    const char *name = slot == COOK_MAP_DIFFUSE && material->name ? ase_text(&asset->scene, material->name) : NULL;
    if (found.bitmap || name) {
        found.path = finder_texture(finder, found.bitmap, name, found.place);
    }
    return found;
}

static CookSampler sampler_of(const TextureRule *rule) {
    CookSampler sampler = {rule->address_u, rule->address_v, rule->filter, {0}};
    if (rule->address_u == COOK_ADDRESS_BORDER || rule->address_v == COOK_ADDRESS_BORDER) {
        for (int channel = 0; channel < 4; channel++) {
            sampler.border[channel] = channel < 3 ? srgb_to_linear(rule->border[channel]) : unit(rule->border[channel]);
        }
    }
    return sampler;
}

// What does not bear on the slot is left at zero, so that it cannot cause a second cook.
static TextureRecipe recipe_of(const TextureRule *rule, const AseMap *map, CookMapSlot slot) {
    TextureRecipe recipe = {.slot = slot,
                            .format = rule->format,
                            .max_size = rule->max_size,
                            .wraps = {rule->address_u == COOK_ADDRESS_WRAP, rule->address_v == COOK_ADDRESS_WRAP},
                            .point_filtered = rule->filter == COOK_FILTER_POINT,
                            .inverted = map->inverted};
    if (slot == COOK_MAP_NORMAL) {
        recipe.bump = rule->bump;
        recipe.green = rule->green;
        recipe.amount = clamp_float(map->amount, -10, 10); // the range that 3ds Max allows
    } else {
        recipe.alpha = rule->alpha;
        recipe.amount = slot == COOK_MAP_OPACITY ? unit(map->amount) : 0;
    }
    return recipe;
}

static bool same_transform(const UvTransform *a, const UvTransform *b) {
    bool same = true;
    for (int i = 0; i < 6; i++) {
        same &= a->rows[i / 3][i % 3] == b->rows[i / 3][i % 3];
    }
    return same;
}

static Use request_maps(Materials *materials, Asset *asset, uint32_t index) {
    const AseMaterial *material = &asset->scene.materials[index];
    Use use = {.asset = asset, .material = index};
    FoundMap found[COOK_MAP_COUNT];
    for (CookMapSlot slot = 0; slot < COOK_MAP_COUNT; slot++) {
        found[slot] = find_map(materials->build->finder, asset, material, slot);
        use.maps[slot] = (MapUse){COOK_NONE, .transform = uv_transform_of_map(material, slot)};
    }
    // An opacity map takes the place of the diffuse map's alpha, unless it is that very alpha.
    const char *diffuse = found[COOK_MAP_DIFFUSE].path;
    const char *opacity = found[COOK_MAP_OPACITY].path;
    const bool alpha_replaced =
        diffuse && opacity &&
        (strcmp(diffuse, opacity) != 0 || material->maps[COOK_MAP_OPACITY].amount < 1 ||
         material->maps[COOK_MAP_OPACITY].inverted || material->maps[COOK_MAP_DIFFUSE].inverted ||
         !same_transform(&use.maps[COOK_MAP_DIFFUSE].transform, &use.maps[COOK_MAP_OPACITY].transform));
    for (CookMapSlot slot = 0; slot < COOK_MAP_COUNT; slot++) {
        if (!found[slot].bitmap && !found[slot].path) {
            continue;
        }
        TextureRule rule = texture_rules_for(materials->rules, found[slot].bitmap, found[slot].path);
        if (slot == COOK_MAP_DIFFUSE && alpha_replaced && rule.alpha == TEXTURE_ALPHA_AUTO) {
            rule.alpha = TEXTURE_ALPHA_OPAQUE;
        }
        if (slot == COOK_MAP_DIFFUSE && !opacity && rule.alpha == TEXTURE_ALPHA_AUTO && material->transparency <= 0) {
            use.unexplained_alpha = diffuse;
        }
        const TextureRecipe recipe = recipe_of(&rule, &material->maps[slot], slot);
        use.maps[slot].ticket = textures_request(materials->textures, found[slot].path, &recipe, found[slot].place);
        use.maps[slot].sampler = sampler_of(&rule);
    }
    return use;
}

static void report_skipped_map(const Asset *asset, const AseMaterial *material, Diagnostics *diagnostics) {
    if (material->skipped_bitmap) {
        const char *tag = ase_text(&asset->scene, material->skipped_map);
        report(
            diagnostics, CODE_MAP_SKIPPED, (Place){asset->path, material->skipped_line}, tag,
            "material \"%s\" has the image \"%s\" in %s, which is left out: a pak holds only diffuse, opacity and bump "
            "maps. Paint it into the diffuse map, or remove it",
            ase_text(&asset->scene, material->name), ase_text(&asset->scene, material->skipped_bitmap), tag);
    }
}

static void gather_uses(Materials *materials, Asset *asset) {
    Arena *arena = materials->build->arena;
    asset->materials = ARENA_ARRAY(arena, uint32_t, asset->scene.material_count);
    memset(asset->materials, 0xFF, asset->scene.material_count * sizeof *asset->materials);
    for (uint32_t draw = 0; draw < asset->geometry.draw_count; draw++) {
        asset->materials[asset->geometry.draws[draw].material] = 0;
    }
    for (uint32_t i = 0; i < asset->scene.material_count; i++) {
        if (asset->materials[i] != COOK_NONE) {
            const Use use = request_maps(materials, asset, i);
            LIST_PUSH(arena, &materials->uses, use);
            report_skipped_map(asset, &asset->scene.materials[i], materials->build->diagnostics);
        }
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

// A border that is not opaque is meant to be seen through.
static CookMethod method_of_border(const MapUse *map, CookMapSlot slot) {
    const CookSampler *sampler = &map->sampler;
    const bool shows = sampler->address_u == COOK_ADDRESS_BORDER || sampler->address_v == COOK_ADDRESS_BORDER;
    if (slot == COOK_MAP_NORMAL || !shows || sampler->border[3] == 1) {
        return COOK_METHOD_OPAQUE;
    }
    return sampler->border[3] == 0 ? COOK_METHOD_CUT_OUT : COOK_METHOD_BLENDED;
}

// Pixels cannot tell opacity from a mask for shine or glow. Under EFFORT_SUMMARY they have not even been read.
static void report_alpha_assumed(Materials *materials, const Use *use, CookMethod method) {
    Build *build = materials->build;
    if (!use->unexplained_alpha || method == COOK_METHOD_OPAQUE || build->settings->effort == EFFORT_SUMMARY) {
        return;
    }
    // One rule answers for an image in every file.
    const uint32_t number = (uint32_t)(use - materials->uses.items);
    if (names_intern(build->arena, &materials->alphas_reported, use->unexplained_alpha, number) != number) {
        return;
    }
    const AseMaterial *source = &use->asset->scene.materials[use->material];
    const AseMap *map = &source->maps[COOK_MAP_DIFFUSE];
    const char *name = path_name(use->unexplained_alpha);
    const bool blended = method == COOK_METHOD_BLENDED;
    report(build->diagnostics, CODE_ALPHA_ASSUMED, (Place){use->asset->path, map->bitmap ? map->line : source->line},
           name,
           "material \"%s\" %s only because its image %s has alpha; if that is a mask for shine or glow, add "
           "<texture name=\"%s\" alpha=\"opaque\"/> to world.xml, and if it is meant, alpha=\"%s\"",
           ase_text(&use->asset->scene, source->name), blended ? "is see-through" : "has holes", use->unexplained_alpha,
           name, blended ? "blended" : "cut-out");
}

static void store_map(Materials *materials, CookMaterial *material, const Use *use, CookMapSlot slot) {
    const MapUse *wanted = &use->maps[slot];
    CookMap *map = &material->maps[slot];
    *map = (CookMap){COOK_NONE, COOK_NONE, {{1, 0, 0}, {0, 1, 0}}};
    if (wanted->ticket == COOK_NONE) {
        return;
    }
    const StoredTexture stored = textures_store(materials->textures, wanted->ticket);
    if (slot == COOK_MAP_DIFFUSE) {
        report_alpha_assumed(materials, use, stored.method);
    }
    const bool repeats_diffuse = slot == COOK_MAP_OPACITY && stored.index == material->maps[COOK_MAP_DIFFUSE].texture;
    material->method = max_u32(material->method, stored.method);
    if (stored.index != COOK_NONE && !repeats_diffuse) {
        map->texture = stored.index;
        map->sampler = store_sampler(materials, &wanted->sampler);
        memcpy(map->transform, wanted->transform.rows, sizeof map->transform);
        material->method = max_u32(material->method, method_of_border(wanted, slot));
    }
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
    if (source->maps[COOK_MAP_OPACITY].bitmap) {
        material->opacity = under_map(material->opacity, &source->maps[COOK_MAP_OPACITY]);
    }
    material->glossiness = unit(source->shine);
    material->self_illumination = unit(source->self_illumination);
}

static uint32_t store_material(Materials *materials, const Use *use) {
    Build *build = materials->build;
    const AseMaterial *source = &use->asset->scene.materials[use->material];
    CookMaterial material = {.two_sided = source->two_sided != 0};
    for (CookMapSlot slot = 0; slot < COOK_MAP_COUNT; slot++) {
        store_map(materials, &material, use, slot);
    }
    set_colours(&material, source);
    material.method = material.opacity < 1 ? COOK_METHOD_BLENDED : material.method;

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
    Materials materials = {build, texture_rules_create(build), .textures = textures_create(build)};
    for (uint32_t i = 0; i < build->assets.count; i++) {
        gather_uses(&materials, &build->assets.items[i]);
    }
    texture_rules_report_unused(materials.rules);
    textures_cook(materials.textures);
    for (uint32_t i = 0; i < materials.uses.count; i++) {
        const Use *use = &materials.uses.items[i];
        use->asset->materials[use->material] = store_material(&materials, use);
    }
}

CookRange materials_add_draws(Build *build, const Asset *asset, CookRange draws) {
    Tables *tables = &build->tables;
    const uint32_t first = tables->draws.count;
    for (uint32_t i = draws.first; i < draws.first + draws.count; i++) {
        CookDraw draw = asset->geometry.draws[i];
        draw.material = asset->materials[draw.material];
        CookDraw *last = tables->draws.count > first ? &tables->draws.items[tables->draws.count - 1] : NULL;
        if (last && last->material == draw.material) {
            last->index_count += draw.index_count;
        } else {
            LIST_PUSH(build->arena, &tables->draws, draw);
        }
    }
    return (CookRange){first, tables->draws.count - first};
}
