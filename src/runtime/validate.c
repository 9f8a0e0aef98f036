#include "runtime/validate.h"

static const char *validate_text(const CookWorld *world) {
    if (world->string_bytes == 0 || world->strings[0] != '\0' || world->strings[world->string_bytes - 1] != '\0') {
        return "the text";
    }
    for (uint32_t i = 0; i < world->property_count; i++) {
        if (!string_fits(world, world->properties[i].name) || !string_fits(world, world->properties[i].value)) {
            return "a property";
        }
    }
    return NULL;
}

static const char *validate_summary(const CookWorld *world) {
    const CookSummary *summary = world->summary;
    const bool valid = world->summary_count == 1 && summary->axes <= COOK_AXES_GL &&
                       summary->sphere_kind <= COOK_SPHERE_CENTROID &&
                       range_fits(summary->properties, world->property_count) && ALL_FINITE(summary->bounds);
    return valid ? NULL : "the summary";
}

static bool object_is_valid(const CookWorld *world, const CookObject *object, uint32_t room) {
    if (object->room != room || !string_fits(world, object->name) || object->geometry >= world->geometry_count) {
        return false;
    }
    const CookRange meshes = world->geometries[object->geometry].meshes;
    return object->meshes.first >= meshes.first && range_fits(object->meshes, meshes.first + meshes.count) &&
           (object->instance != COOK_NONE || (object->geometry == room && object->meshes.count == 1)) &&
           ALL_FINITE(object->bounds) && ALL_FINITE(object->volume) && isfinite(object->margin) && object->margin >= 0;
}

// The rooms share out the objects and the doors in order.
static const char *validate_rooms(const CookWorld *world) {
    uint32_t objects = 0;
    uint32_t doors = 0;
    for (uint32_t index = 0; index < world->room_count; index++) {
        const CookRoom *room = &world->rooms[index];
        if (!string_fits(world, room->id) || !string_fits(world, room->file) || room->objects.first != objects ||
            !range_fits(room->objects, world->object_count) || room->doors.first != doors ||
            !range_fits(room->doors, world->door_count) || !range_fits(room->properties, world->property_count) ||
            !ALL_FINITE(room->bounds) || !ALL_FINITE(room->volume)) {
            return "a room";
        }
        for (; objects < room->objects.first + room->objects.count; objects++) {
            if (!object_is_valid(world, &world->objects[objects], index)) {
                return "an object";
            }
        }
        for (; doors < room->doors.first + room->doors.count; doors++) {
            const CookDoor *door = &world->doors[doors];
            if (door->to >= world->room_count || !range_fits(door->properties, world->property_count)) {
                return "a door";
            }
        }
    }
    const bool whole = world->room_count > 0 && world->room_count <= world->geometry_count &&
                       objects == world->object_count && doors == world->door_count;
    return whole ? NULL : "the list of rooms";
}

const char *cook_validate_world(const CookWorld *world) {
    static const char *(*const parts[])(const CookWorld *) = {
        validate_text,  validate_summary,    cook_validate_materials, cook_validate_geometries,
        validate_rooms, cook_validate_scene, cook_validate_sight,
    };
    const char *fault = NULL;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0] && !fault; i++) {
        fault = parts[i](world);
    }
    return fault;
}
