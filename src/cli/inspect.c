// cook --inspect FILE
#include "cli/inspect.h"

#include "cli/commands.h"

#include <string.h>

static void show_materials(const Inspection *inspection, const CookObject *object) {
    const CookWorld *world = inspection->world;
    for (uint32_t i = 0; i < object->meshes.count; i++) {
        const CookRange draws = world->meshes[object->meshes.first + i].draws;
        for (uint32_t draw = draws.first; draw < draws.first + draws.count; draw++) {
            inspection->shows_material[world->draws[draw].material] = true;
        }
    }
}

static bool narrow(const Inspection *inspection) {
    Session *session = inspection->session;
    const CookWorld *world = inspection->world;
    const char *name = session->options->object;
    uint32_t only_room;
    if (!session_find_room(session, world, &only_room) || (name && !session_has_object(session, world, only_room))) {
        return false;
    }
    for (uint32_t i = 0; i < world->object_count; i++) {
        const CookObject *object = &world->objects[i];
        if ((only_room == COOK_NONE || object->room == only_room) &&
            (!name || strcmp(cook_string(world, object->name), name) == 0)) {
            inspection->shows_object[i] = inspection->shows_room[object->room] = true;
            show_materials(inspection, object);
        }
    }
    return true;
}

void command_inspect(Session *session) {
    CookLevel *level = session_level(session, session->options->files.items[0], EFFORT_SUMMARY);
    if (!level) {
        return;
    }
    const CookWorld *world = cook_world(level);
    const Inspection inspection = {
        .session = session,
        .level = level,
        .world = world,
        .shows_room = ARENA_ZEROED(session->arena, bool, world->room_count),
        .shows_object = ARENA_ZEROED(session->arena, bool, world->object_count),
        .shows_material = ARENA_ZEROED(session->arena, bool, world->material_count),
    };
    if (!narrow(&inspection)) {
        return;
    }
    json_use_arena(arena_create(session->arena)); // takes no lock for each of the many small items
    if (session->options->format.value == FORMAT_SPHEREF) {
        inspect_spheref(&inspection);
    } else {
        inspect_rooms(&inspection);
        inspect_openings(&inspection);
        inspect_scene(&inspection);
        inspect_textures(&inspection);
    }
}
