#include "level/door_graph.h"

#include "base/suggestion.h"

typedef struct Grapher {
    const World *world;
    Arena *arena;
    Diagnostics *diagnostics;
    Suggester ids;
    Names rooms_by_id;
    LIST(GraphDoor) doors;
    Names doors_by_rooms;
} Grapher;

static Place place_of(const Grapher *grapher, uint32_t line) {
    return (Place){grapher->world->path, line};
}

static const char *door_subject(const Grapher *grapher, const WorldDoor *door) {
    return text_format(grapher->arena, "%s -> %s", door->from, door->to);
}

static void index_rooms(Grapher *grapher) {
    const WorldRoom *rooms = grapher->world->rooms.items;
    for (uint32_t i = 0; i < grapher->world->rooms.count; i++) {
        LIST_PUSH(grapher->arena, &grapher->ids.names, rooms[i].id);
        const uint32_t first = names_intern(grapher->arena, &grapher->rooms_by_id, rooms[i].id, i);
        if (first != i) {
            report(grapher->diagnostics, CODE_ROOM_DUPLICATE, place_of(grapher, rooms[i].line), rooms[i].id,
                   "the room on line %u already has the id \"%s\"; give this one another", rooms[first].line,
                   rooms[i].id);
        }
    }
}

static uint32_t find_room(Grapher *grapher, const char *id, const WorldDoor *door) {
    const uint32_t room = names_find(&grapher->rooms_by_id, id);
    if (room == COOK_NONE) {
        report(grapher->diagnostics, CODE_DOOR_UNKNOWN_ROOM, place_of(grapher, door->line), id,
               "the door from \"%s\" to \"%s\" names a room \"%s\", and there is none; %s", door->from, door->to, id,
               suggestion_for(&grapher->ids, id, "correct the id, add the room, or delete the door", grapher->arena));
    }
    return room;
}

// Adds the door unless one already joins its rooms that way round. Returns that earlier one's source, or NULL.
static const WorldDoor *add_door(Grapher *grapher, GraphDoor door) {
    const uint32_t rooms[2] = {door.from, door.to};
    const uint32_t index = names_intern_bytes(grapher->arena, &grapher->doors_by_rooms,
                                              (Bytes){(const uint8_t *)rooms, sizeof rooms}, grapher->doors.count);
    if (index < grapher->doors.count) {
        return grapher->doors.items[index].source;
    }
    LIST_PUSH(grapher->arena, &grapher->doors, door);
    return NULL;
}

static void add_written_door(Grapher *grapher, const WorldDoor *door) {
    const uint32_t from = find_room(grapher, door->from, door);
    const uint32_t to = find_room(grapher, door->to, door);
    if (from == COOK_NONE || to == COOK_NONE) {
        return;
    }
    if (from == to) {
        report(grapher->diagnostics, CODE_DOOR_SELF, place_of(grapher, door->line), door->from,
               "room \"%s\" has a door to itself; correct its `to`, or delete it", door->from);
        return;
    }
    const WorldDoor *earlier = add_door(grapher, (GraphDoor){from, to, door});
    if (earlier) {
        report(grapher->diagnostics, CODE_DOOR_DUPLICATE, place_of(grapher, door->line), door_subject(grapher, door),
               "the door from \"%s\" to \"%s\" is already on line %u; delete this one", door->from, door->to,
               earlier->line);
    }
}

static void add_doors_back(Grapher *grapher) {
    const uint32_t written_count = grapher->doors.count;
    for (uint32_t i = 0; i < written_count; i++) {
        const GraphDoor door = grapher->doors.items[i];
        const WorldDoor *source = door.source;
        if (!source->one_way && !add_door(grapher, (GraphDoor){door.to, door.from, source})) {
            report(grapher->diagnostics, CODE_DOOR_ONE_WAY, place_of(grapher, source->line),
                   door_subject(grapher, source),
                   "room \"%s\" has a door to \"%s\", which has none back; add <door to=\"%s\"/> to <doors "
                   "room=\"%s\">, or one_way=\"true\" here if that is meant",
                   source->from, source->to, source->from, source->to);
        }
    }
}

static DoorGraph group_by_room(const Grapher *grapher) {
    const uint32_t room_count = grapher->world->rooms.count;
    CookRange *ranges = ARENA_ZEROED(grapher->arena, CookRange, room_count);
    for (uint32_t i = 0; i < grapher->doors.count; i++) {
        ranges[grapher->doors.items[i].from].count++;
    }
    for (uint32_t room = 0, first = 0; room < room_count; room++) {
        const uint32_t count = ranges[room].count;
        ranges[room] = (CookRange){first, 0};
        first += count;
    }
    GraphDoor *doors = ARENA_ARRAY(grapher->arena, GraphDoor, grapher->doors.count);
    for (uint32_t i = 0; i < grapher->doors.count; i++) {
        CookRange *range = &ranges[grapher->doors.items[i].from];
        doors[range->first + range->count++] = grapher->doors.items[i];
    }
    return (DoorGraph){doors, grapher->doors.count, ranges};
}

static void check_reach(const Grapher *grapher, const DoorGraph *graph) {
    const World *world = grapher->world;
    // Starting from a first room that has no door would blame every room but the one at fault.
    const uint32_t start = graph->door_count > 0 ? graph->doors[0].from : 0;
    bool *reached = ARENA_ZEROED(grapher->arena, bool, world->rooms.count);
    uint32_t *queue = ARENA_ARRAY(grapher->arena, uint32_t, world->rooms.count);
    reached[start] = true;
    queue[0] = start;
    for (uint32_t next = 0, end = 1; next < end; next++) {
        const CookRange doors = graph->room_doors[queue[next]];
        for (uint32_t i = 0; i < doors.count; i++) {
            const uint32_t to = graph->doors[doors.first + i].to;
            if (!reached[to]) {
                reached[to] = true;
                queue[end++] = to;
            }
        }
    }
    for (uint32_t i = 0; i < world->rooms.count; i++) {
        const WorldRoom *room = &world->rooms.items[i];
        const bool is_duplicate = names_find(&grapher->rooms_by_id, room->id) != i;
        if (!reached[i] && !is_duplicate) {
            report(grapher->diagnostics, CODE_ROOM_UNREACHABLE, place_of(grapher, room->line), room->id,
                   "no chain of doors leads from room \"%s\" to room \"%s\"; add a door between it and a neighbour",
                   world->rooms.items[start].id, room->id);
        }
    }
}

DoorGraph door_graph_build(const World *world, Arena *arena, Diagnostics *diagnostics) {
    Grapher grapher = {.world = world, .arena = arena, .diagnostics = diagnostics};
    index_rooms(&grapher);
    for (uint32_t i = 0; i < world->doors.count; i++) {
        add_written_door(&grapher, &world->doors.items[i]);
    }
    add_doors_back(&grapher);
    const DoorGraph graph = group_by_room(&grapher);
    if (world->rooms.count > 0) {
        check_reach(&grapher, &graph);
    }
    return graph;
}
