#include "source/world.h"

#include "base/path.h"
#include "source/xml_binding.h"

typedef enum Element {
    ELEMENT_WORLD,
    ELEMENT_ROOMS,
    ELEMENT_ROOM,
    ELEMENT_DOORS,
    ELEMENT_DOOR,
    ELEMENT_COUNT,
} Element;

// The record of <world>, and of <rooms>, which uses only the count.
typedef struct WorldRecord {
    World world;
    uint32_t stated_room_count; // COOK_NONE when absent
} WorldRecord;

typedef struct DoorsRecord {
    const char *room;
} DoorsRecord;

static World *world_around(const Binding *element) {
    while (element->parent) {
        element = element->parent;
    }
    return &((WorldRecord *)element->record)->world;
}

static void check_room_count(const Binder *binder, const Binding *element) {
    const uint32_t stated = ((const WorldRecord *)element->record)->stated_room_count;
    const uint32_t listed = world_around(element)->rooms.count;
    if (stated != COOK_NONE && stated != listed && listed > 0) {
        report(binder->diagnostics, CODE_ROOM_COUNT, (Place){binder->path, element->line}, "num_rooms",
               "num_rooms is %u, but the file lists %u; %s, or change num_rooms to %u", stated, listed,
               stated > listed ? "add what is missing" : "delete what is extra", listed);
    }
}

// A room that lacks only its file is kept, so that the doors to it raise nothing more.
static void finish_room(const Binder *binder, const Binding *element) {
    WorldRoom *room = element->record;
    room->line = element->line;
    if (room->id) {
        LIST_PUSH(binder->arena, &world_around(element)->rooms, *room);
    }
}

static void finish_door(const Binder *binder, const Binding *element) {
    WorldDoor *door = element->record;
    door->line = element->line;
    door->from = ((const DoorsRecord *)element->parent->record)->room;
    if (element->complete && element->parent->complete) {
        LIST_PUSH(binder->arena, &world_around(element)->doors, *door);
    }
}

#define OPTIONAL_FIELD(Record, field, value_kind) .kind = value_kind, .offset = offsetof(Record, field)
#define REQUIRED_FIELD(Record, field, value_kind) OPTIONAL_FIELD(Record, field, value_kind), .required = true
#define ROOM_COUNT_ATTRIBUTE {"num_rooms", "rooms"}, OPTIONAL_FIELD(WorldRecord, stated_room_count, VALUE_WHOLE)

static const AttributeRule WORLD_ATTRIBUTES[] = {
    {ROOM_COUNT_ATTRIBUTE},
    {{"textures"}, OPTIONAL_FIELD(WorldRecord, world.textures, VALUE_NAME)},
    {{"depth"}, OPTIONAL_FIELD(WorldRecord, world.depth, VALUE_WHOLE)},
    {.names = {NULL}},
};

static const AttributeRule ROOMS_ATTRIBUTES[] = {
    {ROOM_COUNT_ATTRIBUTE},
    {.names = {NULL}},
};

static const AttributeRule ROOM_ATTRIBUTES[] = {
    {{"id"}, REQUIRED_FIELD(WorldRoom, id, VALUE_NAME)},
    {{"file", "filename", "ase", "ase_file", "ase_filename"}, REQUIRED_FIELD(WorldRoom, file, VALUE_NAME)},
    {.names = {NULL}},
};

static const AttributeRule DOORS_ATTRIBUTES[] = {
    {{"room", "id", "from"}, REQUIRED_FIELD(DoorsRecord, room, VALUE_NAME)},
    {.names = {NULL}},
};

static const AttributeRule DOOR_ATTRIBUTES[] = {
    {{"to", "room", "id"}, REQUIRED_FIELD(WorldDoor, to, VALUE_NAME)},
    {{"one_way"}, OPTIONAL_FIELD(WorldDoor, one_way, VALUE_FLAG)},
    {.names = {NULL}},
};

static const WorldRecord WORLD_DEFAULTS = {.stated_room_count = COOK_NONE};
static const WorldRoom ROOM_DEFAULTS = {.file = ""};

#define INSIDE(element) (1U << ELEMENT_##element)

// clang-format off
static const ElementRule ELEMENTS[ELEMENT_COUNT] = {
    [ELEMENT_WORLD] = {{"world"}, 0, WORLD_ATTRIBUTES, sizeof(WorldRecord), &WORLD_DEFAULTS, check_room_count},
    [ELEMENT_ROOMS] = {{"rooms"}, INSIDE(WORLD), ROOMS_ATTRIBUTES, sizeof(WorldRecord), &WORLD_DEFAULTS, check_room_count},
    [ELEMENT_ROOM] = {{"room"}, INSIDE(WORLD) | INSIDE(ROOMS), ROOM_ATTRIBUTES, sizeof(WorldRoom), &ROOM_DEFAULTS, finish_room},
    [ELEMENT_DOORS] = {{"doors"}, INSIDE(WORLD) | INSIDE(ROOMS), DOORS_ATTRIBUTES, sizeof(DoorsRecord), NULL, NULL},
    [ELEMENT_DOOR] = {{"door"}, INSIDE(DOORS), DOOR_ATTRIBUTES, sizeof(WorldDoor), NULL, finish_door},
};
// clang-format on

bool world_read(World *world, const char *path, Bytes bytes, Arena *arena, Diagnostics *diagnostics) {
    const XmlElement *root = xml_parse(path, bytes, arena, diagnostics);
    *world = (World){0};
    if (root) {
        const Binder binder = {path, arena, diagnostics, ELEMENTS, ELEMENT_COUNT};
        *world = ((const WorldRecord *)xml_bind(&binder, root))->world;
        world->line = root->line;
    }
    world->path = path;
    world->folder = path_folder(arena, path);
    if (root && world->rooms.count == 0) {
        report(diagnostics, CODE_WORLD_EMPTY, (Place){path, root->line}, "",
               "the world has no room; add <room id=\"0\" file=\"Room0.ase\"/> inside <world> for each one");
    }
    return world->rooms.count > 0;
}

World world_of_ase(const char *path, Arena *arena) {
    World world = {.path = path, .folder = path_folder(arena, path)};
    LIST_PUSH(arena, &world.rooms, (WorldRoom){.id = "0", .file = path_name(path)});
    return world;
}
