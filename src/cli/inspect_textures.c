// The textures that the shown objects use.
#include "cli/inspect.h"
#include "cli/table.h"

#include <stdio.h>

static const char *const format_names[] = {"rgba8", "bc1", "bc2", "bc3", "bc5", "bc7"};

void inspect_textures(const Inspection *inspection) {
    const CookWorld *world = inspection->world;
    Session *session = inspection->session;
    bool *shown = ARENA_ZEROED(session->arena, bool, world->texture_count);
    for (uint32_t i = 0; i < world->material_count; i++) {
        for (int slot = 0; slot < COOK_MAP_COUNT && inspection->shows_material[i]; slot++) {
            if (world->materials[i].maps[slot].texture != COOK_NONE) {
                shown[world->materials[i].maps[slot].texture] = true;
            }
        }
    }
    cJSON *list = session->json ? json_add(session->json, "textures", cJSON_CreateArray()) : NULL;
    Table table = table_create(session->arena, "llrlr", "TEXTURE\tSOURCE\tSIZE\tFORMAT\tMIPS");
    const uint32_t heading_cells = table.cells.count;
    for (uint32_t i = 0; i < world->texture_count; i++) {
        const CookTexture *texture = &world->textures[i];
        if (shown[i] && list) {
            cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
            json_add(entry, "name", json_text(cook_string(world, texture->name)));
            json_add(entry, "source", json_text(cook_string(world, texture->source)));
            json_add(entry, "width", json_integer(texture->width));
            json_add(entry, "height", json_integer(texture->height));
            json_add(entry, "mips", json_integer(texture->mip_count));
            json_add(entry, "format", json_text(format_names[texture->format]));
        } else if (shown[i]) {
            table_cell(&table, "%s", cook_string(world, texture->name));
            table_cell(&table, "%s", cook_string(world, texture->source));
            table_cell(&table, "%ux%u", texture->width, texture->height);
            table_cell(&table, "%s", format_names[texture->format]);
            table_cell(&table, "%u", texture->mip_count);
        }
    }
    if (table.cells.count > heading_cells) {
        putchar('\n');
        table_print(&table);
    }
}
