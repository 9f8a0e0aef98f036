#include "source/world.h"

#include "base/path.h"
#include "base/record_names.h"
#include "base/suggestion.h"
#include "base/vector.h"
#include "source/xml_binding.h"

typedef enum Element {
    ELEMENT_WORLD,
    ELEMENT_ROOMS,
    ELEMENT_ROOM,
    ELEMENT_DOORS,
    ELEMENT_DOOR,
    ELEMENT_MODEL,
    ELEMENT_INSTANCE,
    ELEMENT_OBJECT,
    ELEMENT_PROPERTY,
    ELEMENT_TEXTURE,
    ELEMENT_COUNT,
} Element;

// The attributes whose presence matters.
enum {
    GIVES_MIN = 1,
    GIVES_MAX = 2,
    GIVES_SPHERE = 4,
    GIVES_MARGIN = 8,
};

// The record of <world>, and of <rooms>, which uses only the count.
typedef struct WorldRecord {
    World world;
    uint32_t stated_room_count; // COOK_NONE when absent
} WorldRecord;

typedef struct DoorsRecord {
    const char *room;
} DoorsRecord;

typedef struct TextureRecord {
    TextureRule rule;
    uint32_t address; // for each axis that has none of its own; COOK_NONE when absent
} TextureRecord;

// ---- What each element adds to the world

static World *world_around(const Binding *element) {
    while (element->parent) {
        element = element->parent;
    }
    return &((WorldRecord *)element->record)->world;
}

// `names` maps each name so far to its line. `owner` says where the element is.
static bool is_first_of_name(const Binder *binder, Names *names, const char *element, const char *name, uint32_t line,
                             const char *owner) {
    const uint32_t known = names->count;
    const uint32_t first_line = names_intern(binder->arena, names, name, line);
    if (names->count == known) {
        report(binder->diagnostics, CODE_XML_DUPLICATE, (Place){binder->path, line},
               text_format(binder->arena, "%s %s of %s", element, name, owner),
               "there is already a <%s> named \"%s\" on line %u; merge the two, or rename one", element, name,
               first_line);
    }
    return names->count > known;
}

#define DROP_REPEATS(binder, list, element, key, owner)                                                          \
    do {                                                                                                         \
        Names names = {0};                                                                                       \
        uint32_t kept = 0;                                                                                       \
        for (uint32_t i = 0; i < (list)->count; i++) {                                                           \
            if (is_first_of_name(binder, &names, element, (list)->items[i].key, (list)->items[i].line, owner)) { \
                (list)->items[kept++] = (list)->items[i];                                                        \
            }                                                                                                    \
        }                                                                                                        \
        (list)->count = kept;                                                                                    \
    } while (false)

static void check_room_count(const Binder *binder, const Binding *element) {
    const uint32_t stated = ((const WorldRecord *)element->record)->stated_room_count;
    const uint32_t listed = world_around(element)->rooms.count;
    if (stated != COOK_NONE && stated != listed && listed > 0) {
        report(binder->diagnostics, CODE_ROOM_COUNT, (Place){binder->path, element->line}, "num_rooms",
               "num_rooms is %u, but the file lists %u; %s, or change num_rooms to %u", stated, listed,
               stated > listed ? "add what is missing" : "delete what is extra", listed);
    }
}

static void link_instances(const Binder *binder, World *world) {
    Suggester ids = {0};
    Names models = {0};
    for (uint32_t i = 0; i < world->models.count; i++) {
        LIST_PUSH(binder->arena, &ids.names, world->models.items[i].id);
        names_intern(binder->arena, &models, world->models.items[i].id, i);
    }
    for (uint32_t index = 0; index < world->rooms.count; index++) {
        WorldRoom *room = &world->rooms.items[index];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < room->instances.count; i++) {
            WorldInstance *instance = &room->instances.items[i];
            const char *id = instance->model_id;
            instance->model = names_find(&models, id);
            if (instance->model != COOK_NONE) {
                room->instances.items[kept++] = *instance;
                continue;
            }
            const char *remedy = text_format(binder->arena, "add <model id=\"%s\" file=\"...\"/> inside <world>", id);
            report(binder->diagnostics, CODE_MODEL_UNKNOWN, (Place){binder->path, instance->line}, id,
                   "there is no model \"%s\"; %s", id, suggestion_for(&ids, id, remedy, binder->arena));
        }
        room->instances.count = kept;
    }
}

static void finish_world(const Binder *binder, const Binding *element) {
    World *world = world_around(element);
    check_room_count(binder, element);
    DROP_REPEATS(binder, &world->properties, "property", name, "the world");
    DROP_REPEATS(binder, &world->models, "model", id, "the world");
    link_instances(binder, world);
}

// A room or a model that lacks only its file is kept, so that what names it raises nothing more.
static void finish_room(const Binder *binder, const Binding *element) {
    WorldRoom *room = element->record;
    room->line = element->line;
    if (room->id) {
        DROP_REPEATS(binder, &room->properties, "property", name, room->id);
        DROP_REPEATS(binder, &room->objects, "object", name, room->id);
        LIST_PUSH(binder->arena, &world_around(element)->rooms, *room);
    }
}

static void finish_model(const Binder *binder, const Binding *element) {
    WorldModel *model = element->record;
    model->line = element->line;
    if (model->id) {
        DROP_REPEATS(binder, &model->objects, "object", name, model->id);
        LIST_PUSH(binder->arena, &world_around(element)->models, *model);
    }
}

static void finish_door(const Binder *binder, const Binding *element) {
    WorldDoor *door = element->record;
    door->line = element->line;
    door->from = ((const DoorsRecord *)element->parent->record)->room;
    if (!door->from || !door->to) {
        return;
    }
    const char *name = text_format(binder->arena, "%s -> %s", door->from, door->to);
    door->has_box = element->marks == (GIVES_MIN | GIVES_MAX) && !box_is_empty(door->box);
    if (element->marks && element->complete && !door->has_box) {
        xml_report_values(binder, element, name,
                          "a door's box needs both `min` and `max`, and no number of `min` may be above that of `max`");
    }
    DROP_REPEATS(binder, &door->properties, "property", name, name);
    LIST_PUSH(binder->arena, &world_around(element)->doors, *door);
}

static void finish_bounds(const Binder *binder, const Binding *element, const char *name, WorldBounds *bounds) {
    const char *fault = NULL;
    if (element->marks && element->parent->rule == ELEMENT_MODEL) {
        fault = "a model is culled as a whole; put `sphere` or `margin` on its <instance>";
    } else if (element->marks == (GIVES_SPHERE | GIVES_MARGIN)) {
        fault = "`sphere` and `margin` each set the whole bound; keep one";
    } else if (bounds->sphere.radius < 0) {
        fault = "the fourth number of `sphere` is its radius, which cannot be below 0";
    }
    if (fault) {
        xml_report_values(binder, element, name, fault);
    }
    bounds->has_sphere = !fault && element->marks == GIVES_SPHERE;
    bounds->has_margin = !fault && element->marks == GIVES_MARGIN;
}

static void finish_instance(const Binder *binder, const Binding *element) {
    WorldInstance *instance = element->record;
    instance->line = element->line;
    if (!instance->model_id) {
        return;
    }
    instance->name = instance->name ? instance->name : instance->model_id;
    if (instance->scale.x == 0 || instance->scale.y == 0 || instance->scale.z == 0) {
        xml_report_values(binder, element, instance->name, "a `scale` of 0 flattens the model; 1 keeps its size");
        return;
    }
    finish_bounds(binder, element, instance->name, &instance->bounds);
    DROP_REPEATS(binder, &instance->properties, "property", name, instance->name);
    LIST_PUSH(binder->arena, &((WorldRoom *)element->parent->record)->instances, *instance);
}

static void finish_object(const Binder *binder, const Binding *element) {
    WorldObject *object = element->record;
    object->line = element->line;
    if (object->name) {
        finish_bounds(binder, element, object->name, &object->bounds);
        void *owner = element->parent->record;
        WorldObjects *objects =
            element->parent->rule == ELEMENT_ROOM ? &((WorldRoom *)owner)->objects : &((WorldModel *)owner)->objects;
        LIST_PUSH(binder->arena, objects, *object);
    }
}

static WorldProperties *properties_of(const Binding *owner) {
    switch (owner->rule) {
    case ELEMENT_ROOM:
        return &((WorldRoom *)owner->record)->properties;
    case ELEMENT_DOOR:
        return &((WorldDoor *)owner->record)->properties;
    case ELEMENT_INSTANCE:
        return &((WorldInstance *)owner->record)->properties;
    default:
        return &world_around(owner)->properties;
    }
}

static void finish_property(const Binder *binder, const Binding *element) {
    WorldProperty *property = element->record;
    property->line = element->line;
    if (element->complete) {
        WorldProperties *properties = properties_of(element->parent);
        LIST_PUSH(binder->arena, properties, *property);
    }
}

static void finish_texture(const Binder *binder, const Binding *element) {
    TextureRule rule = ((const TextureRecord *)element->record)->rule;
    const uint32_t address = ((const TextureRecord *)element->record)->address;
    rule.line = element->line;
    rule.sets = element->marks;
    if (address != COOK_NONE) {
        rule.address_u = rule.sets & TEXTURE_SETS_ADDRESS_U ? rule.address_u : address;
        rule.address_v = rule.sets & TEXTURE_SETS_ADDRESS_V ? rule.address_v : address;
        rule.sets |= TEXTURE_SETS_ADDRESS_U | TEXTURE_SETS_ADDRESS_V;
    }
    if (!rule.name) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(rule.border); i++) {
        if (rule.border[i] < 0 || rule.border[i] > 1) {
            xml_report_values(binder, element, rule.name,
                              "the numbers of `border` run from 0 to 1; divide a colour out of 255 by 255");
            return;
        }
    }
    LIST_PUSH(binder->arena, &world_around(element)->texture_rules, rule);
}

// ---- The vocabulary. docs/world.md and docs/world.xsd describe the same one.

#define FIELD(Record, field, value_kind) .offset = offsetof(Record, field), .kind = value_kind
#define REQUIRED(Record, field) FIELD(Record, field, VALUE_NAME), .required = true
#define WHOLE(Record, field, low, high) FIELD(Record, field, VALUE_WHOLE), .least = low, .most = high
#define NUMBERS(Record, field, count) FIELD(Record, field, VALUE_NUMBERS), .least = count, .most = count
#define CHOICE(Record, field, names) FIELD(Record, field, VALUE_CHOICE), .choices = names

// clang-format off
#define END {.names = {NULL}}
#define FILE_NAMES {"file", "filename", "ase", "ase_file", "ase_filename"}
#define ROOM_COUNT_ATTRIBUTE {{"num_rooms", "rooms"}, WHOLE(WorldRecord, stated_room_count, 0, XML_MAX_ELEMENTS)}
#define BOUNDS_ATTRIBUTES(Record)                                             \
    {{"bounds"}, CHOICE(Record, bounds.mode, "auto|static|static-subtree|dynamic")}, \
    {{"sphere"}, NUMBERS(Record, bounds.sphere, 4), .mark = GIVES_SPHERE},    \
    {{"margin"}, NUMBERS(Record, bounds.margin, 1), .mark = GIVES_MARGIN}

static const AttributeRule WORLD_ATTRIBUTES[] = {
    ROOM_COUNT_ATTRIBUTE,
    {{"textures"}, FIELD(WorldRecord, world.textures, VALUE_NAME)},
    {{"depth"}, WHOLE(WorldRecord, world.depth, 0, XML_MAX_ELEMENTS)},
    END,
};

static const AttributeRule ROOMS_ATTRIBUTES[] = {ROOM_COUNT_ATTRIBUTE, END};

static const AttributeRule ROOM_ATTRIBUTES[] = {
    {{"id"}, REQUIRED(WorldRoom, id)},
    {FILE_NAMES, REQUIRED(WorldRoom, file)},
    END,
};

static const AttributeRule DOORS_ATTRIBUTES[] = {{{"room", "id", "from"}, REQUIRED(DoorsRecord, room)}, END};

static const AttributeRule DOOR_ATTRIBUTES[] = {
    {{"to", "room", "id"}, REQUIRED(WorldDoor, to)},
    {{"one_way"}, FIELD(WorldDoor, one_way, VALUE_FLAG)},
    {{"min"}, NUMBERS(WorldDoor, box.min, 3), .mark = GIVES_MIN},
    {{"max"}, NUMBERS(WorldDoor, box.max, 3), .mark = GIVES_MAX},
    END,
};

static const AttributeRule MODEL_ATTRIBUTES[] = {
    {{"id"}, REQUIRED(WorldModel, id)},
    {FILE_NAMES, REQUIRED(WorldModel, file)},
    END,
};

static const AttributeRule INSTANCE_ATTRIBUTES[] = {
    {{"model"}, REQUIRED(WorldInstance, model_id)},
    {{"name"}, FIELD(WorldInstance, name, VALUE_NAME)},
    {{"position"}, NUMBERS(WorldInstance, position, 3)},
    {{"rotation"}, NUMBERS(WorldInstance, rotation, 3)},
    {{"scale"}, FIELD(WorldInstance, scale, VALUE_SCALE), .least = 3, .most = 3},
    BOUNDS_ATTRIBUTES(WorldInstance),
    END,
};

static const AttributeRule OBJECT_ATTRIBUTES[] = {
    {{"name"}, REQUIRED(WorldObject, name)},
    BOUNDS_ATTRIBUTES(WorldObject),
    END,
};

static const AttributeRule PROPERTY_ATTRIBUTES[] = {
    {{"name"}, REQUIRED(WorldProperty, name)},
    {{"value"}, FIELD(WorldProperty, value, VALUE_TEXT)},
    END,
};

#define SETS(setting) .mark = TEXTURE_SETS_##setting

static const AttributeRule TEXTURE_ATTRIBUTES[] = {
    {{"name"}, REQUIRED(TextureRecord, rule.name)},
    {{"address"}, CHOICE(TextureRecord, address, ADDRESS_NAMES)},
    {{"address_u"}, CHOICE(TextureRecord, rule.address_u, ADDRESS_NAMES), SETS(ADDRESS_U)},
    {{"address_v"}, CHOICE(TextureRecord, rule.address_v, ADDRESS_NAMES), SETS(ADDRESS_V)},
    {{"border"}, FIELD(TextureRecord, rule.border, VALUE_NUMBERS), .least = 3, .most = 4, SETS(BORDER)},
    {{"filter"}, CHOICE(TextureRecord, rule.filter, FILTER_NAMES), SETS(FILTER)},
    {{"format"}, CHOICE(TextureRecord, rule.format, "auto|bc7|rgba8"), SETS(FORMAT)},
    {{"max_size"}, WHOLE(TextureRecord, rule.max_size, 1, COOK_MAX_TEXTURE_SIZE), SETS(MAX_SIZE)},
    {{"alpha"}, CHOICE(TextureRecord, rule.alpha, "auto|opaque|cut-out|blended|keep"), SETS(ALPHA)},
    {{"bump"}, CHOICE(TextureRecord, rule.bump, "auto|height|normal"), SETS(BUMP)},
    {{"green"}, CHOICE(TextureRecord, rule.green, "down|up"), SETS(GREEN)},
    END,
};

#define IN(element) (1U << ELEMENT_##element)
#define RECORD(Record, ...) sizeof(Record), &(const Record){__VA_ARGS__}

static const ElementRule ELEMENTS[ELEMENT_COUNT] = {
    [ELEMENT_WORLD] = {{"world"}, 0,
                       WORLD_ATTRIBUTES, RECORD(WorldRecord, .stated_room_count = COOK_NONE), finish_world},
    [ELEMENT_ROOMS] = {{"rooms"}, IN(WORLD),
                       ROOMS_ATTRIBUTES, RECORD(WorldRecord, .stated_room_count = COOK_NONE), check_room_count},
    [ELEMENT_ROOM] = {{"room"}, IN(WORLD) | IN(ROOMS),
                      ROOM_ATTRIBUTES, RECORD(WorldRoom, .file = ""), finish_room},
    [ELEMENT_DOORS] = {{"doors"}, IN(WORLD) | IN(ROOMS),
                       DOORS_ATTRIBUTES, RECORD(DoorsRecord, 0), NULL},
    [ELEMENT_DOOR] = {{"door"}, IN(DOORS),
                      DOOR_ATTRIBUTES, RECORD(WorldDoor, 0), finish_door},
    [ELEMENT_MODEL] = {{"model"}, IN(WORLD),
                       MODEL_ATTRIBUTES, RECORD(WorldModel, .file = ""), finish_model},
    [ELEMENT_INSTANCE] = {{"instance"}, IN(ROOM),
                          INSTANCE_ATTRIBUTES, RECORD(WorldInstance, .scale = {1, 1, 1}), finish_instance},
    [ELEMENT_OBJECT] = {{"object", "node"}, IN(ROOM) | IN(MODEL),
                        OBJECT_ATTRIBUTES, RECORD(WorldObject, 0), finish_object},
    [ELEMENT_PROPERTY] = {{"property"}, IN(WORLD) | IN(ROOM) | IN(DOOR) | IN(INSTANCE),
                          PROPERTY_ATTRIBUTES, RECORD(WorldProperty, .value = ""), finish_property},
    [ELEMENT_TEXTURE] = {{"texture"}, IN(WORLD),
                         TEXTURE_ATTRIBUTES, RECORD(TextureRecord, .rule.border[3] = 1, .address = COOK_NONE),
                         finish_texture},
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
