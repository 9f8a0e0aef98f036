// The level, its rooms and their objects, with their bounds.
#include "cli/inspect.h"
#include "cli/table.h"

#include <math.h>
#include <stdio.h>

static uint64_t object_vertices(const CookWorld *world, const CookObject *object) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < object->meshes.count; i++) {
        count += world->meshes[object->meshes.first + i].vertex_count;
    }
    return count;
}

typedef struct Totals {
    uint64_t triangles, vertices;
} Totals;

static Totals totals_of(const CookWorld *world, CookRange objects) {
    Totals totals = {0};
    for (uint32_t i = objects.first; i < objects.first + objects.count; i++) {
        totals.triangles += world->objects[i].triangle_count;
        totals.vertices += object_vertices(world, &world->objects[i]);
    }
    return totals;
}

static cJSON *sphere_json(CookSphere sphere) {
    return json_floats((const float[]){sphere.centre.x, sphere.centre.y, sphere.centre.z, sphere.radius}, 4);
}

static void add_measures(cJSON *entry, Totals totals, const CookBounds *bounds) {
    json_add(entry, "triangles", json_integer((int64_t)totals.triangles));
    json_add(entry, "vertices", json_integer((int64_t)totals.vertices));
    cJSON *json = json_add(entry, "bounds", cJSON_CreateObject());
    json_add_box(json, bounds->box);
    json_add(json, "box_centre", sphere_json(bounds->box_centre));
    json_add(json, "centroid", sphere_json(bounds->centroid));
    json_add(json, "minimal", sphere_json(bounds->minimal));
}

static void add_properties(cJSON *entry, const CookWorld *world, CookRange range) {
    cJSON *properties = range.count ? json_add(entry, "properties", cJSON_CreateArray()) : NULL;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        cJSON *property = json_add(properties, NULL, cJSON_CreateObject());
        json_add(property, "name", json_text(cook_string(world, world->properties[i].name)));
        json_add(property, "value", json_text(cook_string(world, world->properties[i].value)));
    }
}

static cJSON *object_json(const CookWorld *world, uint32_t index) {
    const CookObject *object = &world->objects[index];
    cJSON *entry = cJSON_CreateObject();
    json_add(entry, "name", json_text(cook_string(world, object->name)));
    if (object->instance != COOK_NONE) {
        add_properties(entry, world, world->instances[object->instance].properties);
    }
    add_measures(entry, totals_of(world, (CookRange){index, 1}), &object->bounds);
    if (object->flags & COOK_OBJECT_MOVES) {
        json_add_box(json_add(entry, "motion_bounds", cJSON_CreateObject()), object->volume.box);
    }
    return entry;
}

static cJSON *room_json(const Inspection *inspection, const CookRoom *room) {
    const CookWorld *world = inspection->world;
    cJSON *entry = cJSON_CreateObject();
    json_add(entry, "id", json_text(cook_string(world, room->id)));
    json_add(entry, "file", json_text(cook_string(world, room->file)));
    cJSON *doors = json_add(entry, "doors", cJSON_CreateArray());
    for (uint32_t i = room->doors.first; i < room->doors.first + room->doors.count; i++) {
        json_add(doors, NULL, json_text(cook_string(world, world->rooms[world->doors[i].to].id)));
    }
    add_properties(entry, world, room->properties);
    add_measures(entry, totals_of(world, room->objects), &room->bounds);
    cJSON *objects = json_add(entry, "objects", cJSON_CreateArray());
    for (uint32_t i = room->objects.first; i < room->objects.first + room->objects.count; i++) {
        if (inspection->shows_object[i]) {
            json_add(objects, NULL, object_json(world, i));
        }
    }
    return entry;
}

static void add_json(const Inspection *inspection, cJSON *document) {
    const CookWorld *world = inspection->world;
    const CookSummary *summary = world->summary;
    Arena *arena = inspection->session->arena;
    json_add(document, "axes", json_text(options_choice_name(arena, "axes", summary->axes)));
    json_add(document, "sphere", json_text(options_choice_name(arena, "sphere", summary->sphere_kind)));
    json_add(document, "depth", summary->depth ? json_integer(summary->depth) : cJSON_CreateNull());
    add_properties(document, world, summary->properties);
    add_measures(document, totals_of(world, (CookRange){0, world->object_count}), &summary->bounds);
    cJSON *rooms = json_add(document, "rooms", cJSON_CreateArray());
    for (uint32_t i = 0; i < world->room_count; i++) {
        if (inspection->shows_room[i]) {
            json_add(rooms, NULL, room_json(inspection, &world->rooms[i]));
        }
    }
}

static void add_point(Table *table, const char *label, CookVec3 point) {
    table_text(table, label);
    table_length(table, point.x);
    table_length(table, point.y);
    table_length(table, point.z);
}

static void add_box_rows(Table *table, const char *min_label, const char *max_label, CookBox box) {
    add_point(table, min_label, box.min);
    table_skip(table, 2 + 3);
    add_point(table, max_label, box.max);
    table_skip(table, 2);
}

static void add_sphere_row(Table *table, const char *label, CookSphere sphere, const CookSphere *minimal) {
    table_skip(table, 3);
    add_point(table, label, sphere.centre);
    table_length(table, sphere.radius);
    if (minimal && minimal->radius > 0) {
        const long permille = lrint(1000 * fmax((double)sphere.radius / minimal->radius - 1, 0));
        table_cell(table, "+%ld.%ld%%", permille / 10, permille % 10);
    } else {
        table_skip(table, 1);
    }
}

static void add_rows(Table *table, const char *kind, const char *name, Totals totals, const CookBounds *bounds) {
    table_cell(table, "%s%s", kind, name);
    table_count(table, totals.triangles);
    table_count(table, totals.vertices);
    add_box_rows(table, "box min", "box max", bounds->box);
    add_sphere_row(table, "minimal", bounds->minimal, NULL);
    add_sphere_row(table, "box-centre", bounds->box_centre, &bounds->minimal);
    add_sphere_row(table, "centroid", bounds->centroid, &bounds->minimal);
}

static void print_bounds(const Inspection *inspection) {
    const CookWorld *world = inspection->world;
    const Options *options = inspection->session->options;
    Table table = table_create(inspection->session->arena, "lrrlrrrrr",
                               "NAME\tTRIANGLES\tVERTICES\tBOUND\tX\tY\tZ\tRADIUS\tLOOSER");
    if (!options->room && !options->object && world->room_count > 1) {
        add_rows(&table, "level", "", totals_of(world, (CookRange){0, world->object_count}), &world->summary->bounds);
    }
    for (uint32_t index = 0; index < world->room_count; index++) {
        const CookRoom *room = &world->rooms[index];
        if (inspection->shows_room[index] && !options->object) {
            add_rows(&table, "room ", cook_string(world, room->id), totals_of(world, room->objects), &room->bounds);
        }
        for (uint32_t i = room->objects.first; i < room->objects.first + room->objects.count; i++) {
            const CookObject *object = &world->objects[i];
            if (!inspection->shows_object[i]) {
                continue;
            }
            add_rows(&table, options->object ? "" : "  ", cook_string(world, object->name),
                     totals_of(world, (CookRange){i, 1}), &object->bounds);
            if (object->flags & COOK_OBJECT_MOVES) {
                table_skip(&table, 3);
                add_box_rows(&table, "motion min", "motion max", object->volume.box);
            }
        }
    }
    table_print_section(&table);
}

static void print_rooms(const Inspection *inspection) {
    const CookWorld *world = inspection->world;
    Arena *arena = inspection->session->arena;
    Table table = table_create(arena, "llrrl", "ROOM\tFILE\tOBJECTS\tTRIANGLES\tDOORS TO");
    for (uint32_t index = 0; index < world->room_count; index++) {
        const CookRoom *room = &world->rooms[index];
        if (!inspection->shows_room[index]) {
            continue;
        }
        Texts doors = {0};
        for (uint32_t i = room->doors.first; i < room->doors.first + room->doors.count; i++) {
            LIST_PUSH(arena, &doors, cook_string(world, world->rooms[world->doors[i].to].id));
        }
        table_text(&table, cook_string(world, room->id));
        table_text(&table, cook_string(world, room->file));
        table_count(&table, room->objects.count);
        table_count(&table, room->triangle_count);
        table_text(&table, doors.count ? text_join(arena, doors, ", ") : "none");
    }
    table_print(&table);
}

void inspect_rooms(const Inspection *inspection) {
    Session *session = inspection->session;
    if (session->json) {
        add_json(inspection, session->json);
        return;
    }
    const CookSummary *summary = inspection->world->summary;
    printf("Axes: %s. Culling sphere: %s.\n\n", options_choice_name(session->arena, "axes", summary->axes),
           options_choice_name(session->arena, "sphere", summary->sphere_kind));
    print_rooms(inspection);
    print_bounds(inspection);
}
