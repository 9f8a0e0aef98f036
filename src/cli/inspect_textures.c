// The materials and textures that the shown objects use.
#include "base/record_names.h"
#include "cli/inspect.h"
#include "cli/table.h"
#include "runtime/texture_codec.h"

enum {
    USERS_IN_A_CELL = 3,
};

static const char *const SLOT_NAMES[] = {"diffuse", "opacity", "normal"};

typedef LIST(uint32_t) Users; // the shown materials that use one texture

static Users *users_of_textures(const Inspection *inspection) {
    const CookWorld *world = inspection->world;
    Users *users = ARENA_ZEROED(inspection->session->arena, Users, world->texture_count);
    for (uint32_t i = 0; i < world->material_count; i++) {
        for (int slot = 0; slot < COOK_MAP_COUNT && inspection->shows_material[i]; slot++) {
            const uint32_t texture = world->materials[i].maps[slot].texture;
            if (texture != COOK_NONE &&
                (!users[texture].count || users[texture].items[users[texture].count - 1] != i)) {
                LIST_PUSH(inspection->session->arena, &users[texture], i);
            }
        }
    }
    return users;
}

static const char *material_name(const CookWorld *world, uint32_t material) {
    return cook_string(world, world->materials[material].name);
}

static const char *material_label(const CookWorld *world, uint32_t material) {
    return *material_name(world, material) ? material_name(world, material) : "(unnamed)";
}

// 0 for sources, whose images are not cooked.
static uint64_t stored_size(const Inspection *inspection, uint32_t texture) {
    return cook_chunk_info(inspection->level, COOK_CHUNK_TEXTURE, texture).stored_size;
}

static void add_texture(cJSON *list, const Inspection *inspection, uint32_t index, const Users *users) {
    const CookWorld *world = inspection->world;
    const CookTexture *texture = &world->textures[index];
    const uint64_t stored = stored_size(inspection, index);
    cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
    json_add(entry, "name", json_text(cook_string(world, texture->name)));
    json_add(entry, "source", json_text(cook_string(world, texture->source)));
    json_add(entry, "width", json_integer(texture->width));
    json_add(entry, "height", json_integer(texture->height));
    json_add(entry, "mips", json_integer(texture->mip_count));
    json_add(entry, "format", json_text(cook_format_name(texture->format)));
    json_add(entry, "srgb", cJSON_CreateBool(texture->flags & COOK_TEXTURE_SRGB ? 1 : 0));
    json_add(entry, "stored_bytes", stored ? json_integer((int64_t)stored) : cJSON_CreateNull());
    json_add(entry, "gpu_bytes", json_integer((int64_t)cook_texture_size(texture)));
    cJSON *names = json_add(entry, "materials", cJSON_CreateArray());
    for (uint32_t i = 0; i < users->count; i++) {
        json_add(names, NULL, json_text(material_name(world, users->items[i])));
    }
}

static void add_map(cJSON *entry, const CookWorld *world, const CookMap *map, Arena *arena) {
    const CookSampler *sampler = &world->samplers[map->sampler];
    json_add(entry, "texture", json_text(cook_string(world, world->textures[map->texture].name)));
    json_add(entry, "address_u", json_text(choice_name(arena, ADDRESS_NAMES, sampler->address_u)));
    json_add(entry, "address_v", json_text(choice_name(arena, ADDRESS_NAMES, sampler->address_v)));
    json_add(entry, "filter", json_text(choice_name(arena, FILTER_NAMES, sampler->filter)));
    json_add(entry, "border", json_floats(sampler->border, 4));
}

static void add_material(cJSON *list, const CookWorld *world, uint32_t index, Arena *arena) {
    const CookMaterial *material = &world->materials[index];
    cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
    json_add(entry, "name", json_text(material_name(world, index)));
    json_add(entry, "method", json_text(method_name(material->method)));
    json_add(entry, "two_sided", cJSON_CreateBool(material->two_sided != 0));
    json_add(entry, "diffuse", json_floats(material->diffuse, 3));
    json_add(entry, "opacity", json_float(material->opacity));
    json_add(entry, "specular", json_floats(material->specular, 3));
    json_add(entry, "glossiness", json_float(material->glossiness));
    json_add(entry, "self_illumination", json_float(material->self_illumination));
    cJSON *maps = json_add(entry, "maps", cJSON_CreateObject());
    for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
        if (material->maps[slot].texture != COOK_NONE) {
            add_map(json_add(maps, SLOT_NAMES[slot], cJSON_CreateObject()), world, &material->maps[slot], arena);
        }
    }
}

static void add_json(const Inspection *inspection, const Users *users) {
    const CookWorld *world = inspection->world;
    cJSON *materials = json_add(inspection->session->json, "materials", cJSON_CreateArray());
    for (uint32_t i = 0; i < world->material_count; i++) {
        if (inspection->shows_material[i]) {
            add_material(materials, world, i, inspection->session->arena);
        }
    }
    cJSON *textures = json_add(inspection->session->json, "textures", cJSON_CreateArray());
    for (uint32_t i = 0; i < world->texture_count; i++) {
        if (users[i].count) {
            add_texture(textures, inspection, i, &users[i]);
        }
    }
}

// The image, and the sampler where that is not the default.
static const char *map_label(const CookWorld *world, const CookMap *map, Arena *arena) {
    if (map->texture == COOK_NONE) {
        return "";
    }
    const CookSampler *sampler = &world->samplers[map->sampler];
    const char *name = cook_string(world, world->textures[map->texture].name);
    if (sampler->address_u == COOK_ADDRESS_WRAP && sampler->address_v == COOK_ADDRESS_WRAP &&
        sampler->filter == COOK_FILTER_LINEAR) {
        return name;
    }
    return text_format(arena, "%s (%s, %s, %s)", name, choice_name(arena, ADDRESS_NAMES, sampler->address_u),
                       choice_name(arena, ADDRESS_NAMES, sampler->address_v),
                       choice_name(arena, FILTER_NAMES, sampler->filter));
}

static void print_materials(const Inspection *inspection) {
    const CookWorld *world = inspection->world;
    Table table =
        table_create(inspection->session->arena, "llrlll", "MATERIAL\tMETHOD\tSIDES\tDIFFUSE\tOPACITY\tNORMAL");
    for (uint32_t i = 0; i < world->material_count; i++) {
        // One with no name stands for a mesh that has no material.
        if (inspection->shows_material[i] && *material_name(world, i)) {
            table_text(&table, material_name(world, i));
            table_text(&table, method_name(world->materials[i].method));
            table_count(&table, 1 + world->materials[i].two_sided);
            for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
                table_text(&table, map_label(world, &world->materials[i].maps[slot], table.arena));
            }
        }
    }
    table_print_section(&table);
}

static const char *users_label(const CookWorld *world, const Users *users, Arena *arena) {
    const char *label = material_label(world, users->items[0]);
    for (uint32_t i = 1; i < users->count && i < USERS_IN_A_CELL; i++) {
        label = text_format(arena, "%s, %s", label, material_label(world, users->items[i]));
    }
    return users->count > USERS_IN_A_CELL ? text_format(arena, "%s and %u more", label, users->count - USERS_IN_A_CELL)
                                          : label;
}

static void print_textures(const Inspection *inspection, const Users *users) {
    const CookWorld *world = inspection->world;
    Table table = table_create(inspection->session->arena, "llrlrrrl",
                               "TEXTURE\tSOURCE\tSIZE\tFORMAT\tMIPS\tSTORED\tGPU\tMATERIALS");
    for (uint32_t i = 0; i < world->texture_count; i++) {
        const CookTexture *texture = &world->textures[i];
        const unsigned long long stored = stored_size(inspection, i);
        if (users[i].count) {
            table_text(&table, cook_string(world, texture->name));
            table_text(&table, cook_string(world, texture->source));
            table_cell(&table, "%ux%u", texture->width, texture->height);
            table_text(&table, cook_format_name(texture->format));
            table_count(&table, texture->mip_count);
            table_text(&table, stored ? text_format(table.arena, "%llu", stored) : "-");
            table_count(&table, cook_texture_size(texture));
            table_text(&table, users_label(world, &users[i], table.arena));
        }
    }
    table_print_section(&table);
}

void inspect_textures(const Inspection *inspection) {
    const Users *users = users_of_textures(inspection);
    if (inspection->session->json) {
        add_json(inspection, users);
    } else {
        print_materials(inspection);
        print_textures(inspection, users);
    }
}
