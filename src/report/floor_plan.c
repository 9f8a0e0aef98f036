// The report's floor plan: each room's floors and walls from its own triangles, and the openings between rooms.
#include "base/vector.h"
#include "cook/pose.h"
#include "report/map.h"

#include <stdlib.h>

enum {
    // Smaller floors and walls, in the map's units, are detail that would only slow the page.
    SMALLEST_FLOOR = 12,
    SHORTEST_WALL = 6,
    SHAPES_IN_PLAN = 150000,
};

typedef struct Outline {
    Arena *arena;
    const Map *map;
    CookVec3 up;
    float wall_height; // lower sides are furniture, steps or lintels
    uint32_t shapes_left;
    Texts floors, walls;
    Names seen; // both triangles of a wall give the same line
} Outline;

static void add_shape(Outline *outline, Texts *shapes, const char *shape) {
    const uint32_t count = outline->seen.count;
    if (names_intern(outline->arena, &outline->seen, shape, count) == count) {
        LIST_PUSH(outline->arena, shapes, shape);
        outline->shapes_left--;
    }
}

static void add_wall(Outline *outline, const MapPoint points[3]) {
    MapPoint ends[2] = {0};
    float longest = 0;
    for (int i = 0; i < 3; i++) {
        const MapPoint a = points[i];
        const MapPoint b = points[(i + 1) % 3];
        const float length = fabsf(a.x - b.x) + fabsf(a.y - b.y);
        if (length > longest) {
            const bool in_order = a.x < b.x || (a.x == b.x && a.y < b.y);
            longest = length;
            ends[0] = in_order ? a : b;
            ends[1] = in_order ? b : a;
        }
    }
    if (longest >= SHORTEST_WALL) {
        add_shape(outline, &outline->walls,
                  text_format(outline->arena, "M%.0f %.0f %.0f %.0f", ends[0].x, ends[0].y, ends[1].x, ends[1].y));
    }
}

static void add_triangle(Outline *outline, const CookVec3 corners[3]) {
    const CookVec3 front = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    const float floor_area = vec3_dot(front, outline->up) / 2 * outline->map->scale * outline->map->scale;
    const float slope = vec3_dot(vec3_normalise(front), outline->up);
    MapPoint points[3];
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (int i = 0; i < 3; i++) {
        points[i] = map_point(outline->map, corners[i]);
        low = min_float(low, vec3_dot(corners[i], outline->up));
        high = max_float(high, vec3_dot(corners[i], outline->up));
    }
    if (slope > 0.5F && floor_area >= SMALLEST_FLOOR) {
        add_shape(outline, &outline->floors,
                  text_format(outline->arena, "M%.0f %.0f %.0f %.0f %.0f %.0fz", points[0].x, points[0].y, points[1].x,
                              points[1].y, points[2].x, points[2].y));
    } else if (fabsf(slope) < 0.1F && high - low >= outline->wall_height) {
        add_wall(outline, points);
    }
}

static void add_object(Outline *outline, const Page *page, uint32_t index) {
    const CookObject *object = &page->world->objects[index];
    const CookGeometryData *data = cook_geometry_data(page->level, object->geometry);
    for (uint32_t i = object->meshes.first; i < object->meshes.first + object->meshes.count; i++) {
        const CookMesh *mesh = &page->world->meshes[i];
        const CookMatrix placement = cook_mesh_matrix(page->world, NULL, index, i);
        const uint32_t swap = matrix_determinant(&placement) < 0;
        for (uint32_t at = 0; at < mesh->index_count && outline->shapes_left; at += 3) {
            const uint32_t order[] = {0, 1 + swap, 2 - swap};
            CookVec3 corners[3];
            for (int k = 0; k < 3; k++) {
                const uint32_t vertex = mesh->first_vertex + cook_mesh_index(data, mesh, at + order[k]);
                corners[k] = matrix_point(&placement, data->vertices[vertex].position);
            }
            add_triangle(outline, corners);
        }
    }
}

typedef struct Ranked {
    float key;
    uint32_t index;
} Ranked;

static int by_key(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a->index > b->index) - (a->index < b->index);
}

static void draw_path(const Page *page, const char *selector, Texts shapes) {
    html_open(page->html, selector);
    html_attribute(page->html, "d", "%s", text_join(page->arena, shapes, ""));
    html_close_empty(page->html);
}

static void draw_room(const Page *page, const Map *map, uint32_t index) {
    const CookWorld *world = page->world;
    const CookRoom *room = &world->rooms[index];
    const CookVec3 up = axes_up(map->axes);
    const CookVec3 size = axes_to_source(map->axes, box_size(room->bounds.box));
    Outline outline = {
        .arena = arena_create(page->arena),
        .map = map,
        .up = up,
        .wall_height = min_float(0.45F * size.z, 0.2F * min_float(fabsf(size.x), fabsf(size.y))),
        .shapes_left = SHAPES_IN_PLAN / world->room_count + 100,
    };
    // Large objects first, so that it is clutter that goes undrawn when the shapes run out.
    Ranked *objects = ARENA_ARRAY(outline.arena, Ranked, room->objects.count);
    for (uint32_t i = 0; i < room->objects.count; i++) {
        objects[i] = (Ranked){-world->objects[room->objects.first + i].bounds.minimal.radius, room->objects.first + i};
    }
    qsort(objects, room->objects.count, sizeof *objects, by_key);
    for (uint32_t i = 0; i < room->objects.count; i++) {
        add_object(&outline, page, objects[i].index);
    }
    html_open(page->html, "a.room");
    html_attribute(page->html, "href", "#room-%u", index);
    // Steps of about the golden angle keep neighbours' hues apart. They stay clear of the reds that mark faults.
    html_attribute(page->html, "style", "--hue:%u", 70 + index * 89 % 233);
    html_element(page->html, "title", "Room %s", page_room_id(page, index));
    draw_path(page, "path.floor", outline.floors);
    draw_path(page, "path.wall", outline.walls);
    html_close(page->html);
    arena_destroy(outline.arena);
}

static void draw_opening(const Page *page, const Map *map, const CookOpening *opening) {
    Html *html = page->html;
    const MapPoint a = map_point(map, opening->box.min);
    const MapPoint b = map_point(map, opening->box.max);
    const bool sight_only = opening->flags & COOK_OPENING_SIGHT_ONLY;
    html_open(html, sight_only ? "path.opening sight" : "path.opening");
    html_attribute(html, "d", "M%.0f %.0fH%.0fV%.0fH%.0fz", a.x, a.y, b.x, b.y, a.x);
    html_element(html, "title", "Opening between %s and %s%s", page_room_id(page, opening->rooms[0]),
                 page_room_id(page, opening->rooms[1]), sight_only ? ", which have no door" : "");
    html_close(html);
}

void page_floor_plan(const Page *page) {
    const CookWorld *world = page->world;
    const Map map = map_create(page);
    // Lower floors first, so that those above lie over them.
    Ranked *rooms = ARENA_ARRAY(page->arena, Ranked, world->room_count);
    for (uint32_t i = 0; i < world->room_count; i++) {
        rooms[i] = (Ranked){vec3_dot(world->rooms[i].bounds.box.min, axes_up(map.axes)), i};
    }
    qsort(rooms, world->room_count, sizeof *rooms, by_key);
    map_open(page, &map, "Floor plan");
    for (uint32_t i = 0; i < world->room_count; i++) {
        draw_room(page, &map, rooms[i].index);
    }
    for (uint32_t i = 0; i < world->opening_count; i++) {
        draw_opening(page, &map, &world->openings[i]);
    }
    map_close(page, &map);
}
