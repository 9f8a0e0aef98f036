#include "report/faults.h"

#include <string.h>

typedef struct Locator {
    Arena *arena;
    Names rooms_by_id;
    Names rooms_by_place; // an ASE file, or a line of world.xml
} Locator;

static const char *line_key(Arena *arena, const char *file, uint32_t line) {
    return text_format(arena, "%s\n%u", file, line);
}

static void add_line(Locator *locator, const World *world, uint32_t line, uint32_t room) {
    names_intern(locator->arena, &locator->rooms_by_place, line_key(locator->arena, world->path, line), room);
}

static void index_places(Locator *locator, const Build *build) {
    const World *world = &build->world;
    for (uint32_t index = 0; index < world->rooms.count; index++) {
        const WorldRoom *room = &world->rooms.items[index];
        if (build->assets.items[index].path) {
            names_intern(locator->arena, &locator->rooms_by_place, build->assets.items[index].path, index);
        }
        add_line(locator, world, room->line, index);
        for (uint32_t i = 0; i < room->objects.count; i++) {
            add_line(locator, world, room->objects.items[i].line, index);
        }
        for (uint32_t i = 0; i < room->instances.count; i++) {
            add_line(locator, world, room->instances.items[i].line, index);
        }
    }
    for (uint32_t i = 0; i < world->doors.count; i++) {
        add_line(locator, world, world->doors.items[i].line,
                 names_find(&locator->rooms_by_id, world->doors.items[i].from));
    }
}

// A finding about two rooms has the subject "A -> B", and an id may itself hold the arrow.
static bool locate_pair(const Locator *locator, Fault *fault) {
    const char *subject = fault->diagnostic->subject;
    for (const char *arrow = strstr(subject, " -> "); arrow; arrow = strstr(arrow + 1, " -> ")) {
        const char *from = text_slice(locator->arena, subject, (size_t)(arrow - subject));
        fault->rooms[0] = names_find(&locator->rooms_by_id, from);
        fault->rooms[1] = names_find(&locator->rooms_by_id, arrow + strlen(" -> "));
        if (fault->rooms[0] != COOK_NONE && fault->rooms[1] != COOK_NONE) {
            return true;
        }
    }
    return false;
}

static uint32_t room_at(const Locator *locator, Place place) {
    if (!place.file) {
        return COOK_NONE;
    }
    const uint32_t room = names_find(&locator->rooms_by_place, place.file);
    return room != COOK_NONE ? room
                             : names_find(&locator->rooms_by_place, line_key(locator->arena, place.file, place.line));
}

Faults faults_locate(Findings findings, const CookWorld *world, const Build *build, Arena *arena) {
    Locator locator = {.arena = arena};
    for (uint32_t i = 0; i < world->room_count; i++) {
        names_intern(arena, &locator.rooms_by_id, cook_string(world, world->rooms[i].id), i);
    }
    if (build) {
        index_places(&locator, build);
    }
    Faults faults = {0};
    for (const Finding *finding = findings.items; faults.count < findings.count; finding++) {
        Fault fault = {.diagnostic = finding->diagnostic, .severity = finding->severity, .message = finding->message};
        if (!locate_pair(&locator, &fault)) {
            fault.rooms[0] = room_at(&locator, fault.diagnostic->place);
            fault.rooms[1] = COOK_NONE;
        }
        LIST_PUSH(arena, &faults, fault);
    }
    return faults;
}
