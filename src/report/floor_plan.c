// The report's floor plan: each room's floors and walls from its own triangles, and the openings between rooms.
#include "base/ranking.h"
#include "base/vector.h"
#include "cook/pose.h"
#include "report/map.h"

#include <string.h>

enum {
    // Smaller floors and walls, in the map's units, are detail that would only slow the page.
    SMALLEST_FLOOR = 12,
    SHORTEST_WALL = 6,
    SHAPES_IN_PLAN = 150000,
};

typedef LIST(uint8_t) Path;

typedef struct Outline {
    Arena *arena;
    const Map *map;
    CookVec3 up;
    float wall_height; // lower sides are furniture, steps or lintels
    uint32_t shapes_left;
    Path floors, walls;
    Names seen; // both triangles of a wall give the same line
} Outline;

// The `d` attributes of one room's paths.
typedef struct RoomPlan {
    Bytes floors, walls;
} RoomPlan;

typedef struct Plan {
    const Page *page;
    const Map *map;
    Arena *arena; // shared
    RoomPlan *rooms;
} Plan;

// A line or a triangle. The filling closes the latter.
static void add_shape(Outline *outline, Path *path, const MapPoint *points, int count) {
    LIST_RESERVE(outline->arena, path, (size_t)count * sizeof(MapText));
    Bytes shape = {LIST_END(path), 0};
    for (int i = 0; i < count; i++) {
        const MapText point = map_text(points[i]);
        const size_t length = strlen(point.text);
        path->items[path->count + shape.size] = i == 0 ? 'M' : ' ';
        memcpy(path->items + path->count + shape.size + 1, point.text, length);
        shape.size += 1 + length;
    }
    const uint32_t known = outline->seen.count;
    if (names_intern_bytes(outline->arena, &outline->seen, shape, known) == known) {
        path->count += (uint32_t)shape.size;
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
        add_shape(outline, &outline->walls, ends, 2);
    }
}

static void add_triangle(Outline *outline, const CookVec3 corners[3]) {
    const CookVec3 front = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    const float floor_area = vec3_dot(front, outline->up) / 2 * outline->map->scale * outline->map->scale;
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (int i = 0; i < 3; i++) {
        low = min_float(low, vec3_dot(corners[i], outline->up));
        high = max_float(high, vec3_dot(corners[i], outline->up));
    }
    const bool is_wide = floor_area >= SMALLEST_FLOOR;
    const bool is_tall = high - low >= outline->wall_height;
    if (!is_wide && !is_tall) {
        return;
    }
    const float slope = vec3_dot(vec3_normalise(front), outline->up);
    const MapPoint points[3] = {map_point(outline->map, corners[0]), map_point(outline->map, corners[1]),
                                map_point(outline->map, corners[2])};
    if (is_wide && slope > 0.5F) {
        add_shape(outline, &outline->floors, points, 3);
    } else if (is_tall && fabsf(slope) < 0.1F) {
        add_wall(outline, points);
    }
}

static void add_object(Outline *outline, const Page *page, uint32_t index) {
    const CookObject *object = &page->world->objects[index];
    const CookGeometryData *data = preview_geometry(page->preview, object->geometry);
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

static Bytes kept(Path path, Arena *arena) {
    return (Bytes){arena_copy(arena, path.items, path.count, 1), path.count};
}

static void trace_room(void *context, size_t index, Worker *worker) {
    const Plan *plan = context;
    const CookWorld *world = plan->page->world;
    const CookRoom *room = &world->rooms[index];
    const CookVec3 size = axes_to_source(plan->map->axes, box_size(room->bounds.box));
    Outline outline = {
        .arena = worker->scratch,
        .map = plan->map,
        .up = axes_up(plan->map->axes),
        .wall_height = min_float(0.45F * size.z, 0.2F * min_float(fabsf(size.x), fabsf(size.y))),
        .shapes_left = SHAPES_IN_PLAN / world->room_count + 100,
    };
    // Large objects first, so that it is clutter that goes undrawn when the shapes run out.
    uint64_t *keys = ARENA_ARRAY(outline.arena, uint64_t, room->objects.count);
    for (uint32_t i = 0; i < room->objects.count; i++) {
        keys[i] = key_of_float(-world->objects[room->objects.first + i].bounds.minimal.radius);
    }
    const uint32_t *order = rank_keys(keys, room->objects.count, outline.arena);
    for (uint32_t i = 0; i < room->objects.count; i++) {
        add_object(&outline, plan->page, room->objects.first + order[i]);
    }
    plan->rooms[index] = (RoomPlan){kept(outline.floors, plan->arena), kept(outline.walls, plan->arena)};
}

static void draw_path(const Page *page, const char *selector, Bytes path) {
    html_open(page->html, selector);
    html_plain_attribute(page->html, "d", path);
    html_close_empty(page->html);
}

static void draw_room(const Page *page, const RoomPlan *plan, uint32_t index) {
    html_open(page->html, "a.room");
    html_attribute(page->html, "href", "#room-%u", index);
    // Steps of about the golden angle keep neighbours' hues apart. They stay clear of the reds that mark faults.
    html_attribute(page->html, "style", "--hue:%u", 70 + index * 89 % 233);
    html_element(page->html, "title", "Room %s", page_room_id(page, index));
    draw_path(page, "path.floor", plan->floors);
    draw_path(page, "path.wall", plan->walls);
    html_close(page->html);
}

static void draw_opening(const Page *page, const Map *map, const CookOpening *opening) {
    Html *html = page->html;
    const MapPoint a = map_point(map, opening->box.min);
    const MapPoint b = map_point(map, opening->box.max);
    const bool sight_only = opening->flags & COOK_OPENING_SIGHT_ONLY;
    html_open(html, sight_only ? "path.opening sight" : "path.opening");
    html_attribute(html, "d", "M%s %s %s %sz", map_text(a).text, map_text((MapPoint){b.x, a.y}).text, map_text(b).text,
                   map_text((MapPoint){a.x, b.y}).text);
    html_element(html, "title", "Opening between %s and %s%s", page_room_id(page, opening->rooms[0]),
                 page_room_id(page, opening->rooms[1]), sight_only ? ", which have no door" : "");
    html_close(html);
}

void map_floor_plan(const Page *page, const Map *map) {
    const CookWorld *world = page->world;
    Plan plan = {page, map, arena_create_shared(page->arena), ARENA_ARRAY(page->arena, RoomPlan, world->room_count)};
    jobs_run(page->worker, world->room_count, trace_room, &plan);

    // Lower floors first, so that those above lie over them.
    uint64_t *heights = ARENA_ARRAY(page->arena, uint64_t, world->room_count);
    for (uint32_t i = 0; i < world->room_count; i++) {
        heights[i] = key_of_float(vec3_dot(world->rooms[i].bounds.box.min, axes_up(map->axes)));
    }
    const uint32_t *order = rank_keys(heights, world->room_count, page->arena);
    map_open(page, map, "Floor plan");
    for (uint32_t i = 0; i < world->room_count; i++) {
        draw_room(page, &plan.rooms[order[i]], order[i]);
    }
    for (uint32_t i = 0; i < world->opening_count; i++) {
        draw_opening(page, map, &world->openings[i]);
    }
    map_close(page, map);
}
