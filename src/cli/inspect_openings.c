// The openings of --inspect.
#include "cli/inspect.h"

#include "cli/table.h"

static const char *corner_text(Arena *arena, CookVec3 corner) {
    return text_format(arena, "%.6g %.6g %.6g", corner.x, corner.y, corner.z);
}

void inspect_openings(const Inspection *inspection) {
    Session *session = inspection->session;
    const CookWorld *world = inspection->world;
    cJSON *list = session->json ? json_add(session->json, "openings", cJSON_CreateArray()) : NULL;
    Table table = table_create(session->arena, "lllll", "OPENING FROM\tTO\tMIN\tMAX\tKIND");
    for (const CookOpening *opening = world->openings; opening < world->openings + world->opening_count; opening++) {
        const uint32_t *rooms = opening->rooms;
        if (session->options->object || !(inspection->shows_room[rooms[0]] || inspection->shows_room[rooms[1]])) {
            continue;
        }
        const char *ids[2] = {cook_string(world, world->rooms[rooms[0]].id),
                              cook_string(world, world->rooms[rooms[1]].id)};
        const bool sight_only = opening->flags & COOK_OPENING_SIGHT_ONLY;
        const bool stated = opening->flags & COOK_OPENING_STATED;
        const bool rough = opening->flags & COOK_OPENING_ROUGH;
        if (list) {
            cJSON *item = json_add(list, NULL, cJSON_CreateObject());
            cJSON *pair = json_add(item, "rooms", cJSON_CreateArray());
            json_add(pair, NULL, json_text(ids[0]));
            json_add(pair, NULL, json_text(ids[1]));
            json_add_box(item, opening->box);
            json_add(item, "sight_only", cJSON_CreateBool(sight_only));
            json_add(item, "stated", cJSON_CreateBool(stated));
            json_add(item, "rough", cJSON_CreateBool(rough));
            continue;
        }
        table_text(&table, ids[0]);
        table_text(&table, ids[1]);
        table_text(&table, corner_text(session->arena, opening->box.min));
        table_text(&table, corner_text(session->arena, opening->box.max));
        table_cell(&table, "%s%s", sight_only ? "sight only" : "door", stated ? ", as stated" : rough ? ", rough" : "");
    }
    table_print_section(&table);
}
