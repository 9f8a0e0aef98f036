// A query's settings, the culling that needs no openings, and its result.
#include "runtime/query.h"

#include "runtime/places.h"
#include "runtime/sort.h"
#include "runtime/support.h"

#include <string.h>

// Hands out the arrays that follow a query in its block. With no block it only measures them.
typedef struct Layout {
    uint8_t *block;
    uint64_t size;
} Layout;

static void *take(Layout *layout, uint64_t count, size_t size) {
    void *array = layout->block ? layout->block + layout->size : NULL;
    layout->size += (count * size + 7) / 8 * 8;
    return array;
}

static IndexSet take_set(Layout *layout, uint32_t count) {
    uint32_t *members = take(layout, count, sizeof(uint32_t));
    return (IndexSet){members, take(layout, count, sizeof(bool)), 0};
}

static uint64_t lay_out(CookQuery *query, void *block) {
    const CookWorld *world = query->world;
    Layout layout = {block, sizeof *query};
    query->shut_doors = take(&layout, world->door_count, sizeof(bool));
    query->shut_openings = take(&layout, world->opening_count, sizeof(bool));
    query->rooms = take_set(&layout, world->room_count);
    query->objects = take_set(&layout, world->object_count);
    query->reached = take_set(&layout, world->room_count);
    query->zones = take_set(&layout, world->zone_count);
    query->queued = take_set(&layout, world->zone_count);
    query->sources = take_set(&layout, world->zone_count);
    query->windows = take(&layout, world->zone_count, sizeof(Window));
    query->stack = take(&layout, (uint64_t)world->split_count + 1, sizeof(uint32_t));
    return layout.size;
}

CookQuery *cook_query_of_world(const CookWorld *world, const CookAllocator *allocator, CookError *error) {
    const uint32_t depth = world->summary->depth;
    CookQuery start = {world, allocator, depth ? COOK_CULL_DEPTH : COOK_CULL_DOORS, depth, .pose = NULL};
    const uint64_t size = lay_out(&start, NULL);
    CookQuery *query = cook_allocate(allocator, size, error);
    if (query) {
        memset(query, 0, (size_t)size);
        *query = start;
        lay_out(query, query);
    }
    return query;
}

CookQuery *cook_query_create(const CookLevel *level, CookError *error) {
    return cook_query_of_world(cook_world(level), cook_allocator(level), error);
}

void cook_query_destroy(CookQuery *query) {
    if (query) {
        cook_release(query->allocator, query);
    }
}

CookCull cook_query_cull(const CookQuery *query) {
    return query->cull;
}

void cook_query_set_cull(CookQuery *query, CookCull cull) {
    query->cull = cull;
}

uint32_t cook_query_depth(const CookQuery *query) {
    return query->depth;
}

void cook_query_set_depth(CookQuery *query, uint32_t depth) {
    query->depth = depth;
}

void cook_query_follow(CookQuery *query, const CookPose *pose) {
    query->pose = pose;
}

// What joins two rooms: the door each way, or COOK_NONE, and their openings.
typedef struct Way {
    uint32_t doors[2];
    CookRange openings;
} Way;

static Way way_between(const CookWorld *world, uint32_t room, uint32_t other) {
    if (room >= world->room_count || other >= world->room_count) {
        return (Way){{COOK_NONE, COOK_NONE}, {0, 0}};
    }
    return (Way){{cook_door_between(world, room, other), cook_door_between(world, other, room)},
                 cook_openings_between(world, room, other)};
}

bool cook_query_set_shut(CookQuery *query, uint32_t room, uint32_t other, bool shut) {
    const Way way = way_between(query->world, room, other);
    for (int i = 0; i < 2; i++) {
        if (way.doors[i] != COOK_NONE) {
            query->shut_doors[way.doors[i]] = shut;
        }
    }
    for (uint32_t i = 0; i < way.openings.count; i++) {
        query->shut_openings[way.openings.first + i] = shut;
    }
    return way.openings.count || min_u32(way.doors[0], way.doors[1]) != COOK_NONE;
}

bool cook_query_is_shut(const CookQuery *query, uint32_t room, uint32_t other) {
    const Way way = way_between(query->world, room, other);
    const uint32_t door = min_u32(way.doors[0], way.doors[1]);
    return door != COOK_NONE ? query->shut_doors[door] : way.openings.count && query->shut_openings[way.openings.first];
}

static bool shows_room(const CookQuery *query, const Lens *lens, const Pyramid *pyramid, uint32_t room) {
    const CookVolume whole = cook_room_volume(query->world, query->pose, room);
    return cook_pyramid_shows(pyramid, lens, &whole);
}

void cook_query_draw_room(CookQuery *query, const Lens *lens, const Pyramid *pyramid, uint32_t room) {
    const CookWorld *world = query->world;
    if (!shows_room(query, lens, pyramid, room)) {
        return;
    }
    if (query->cull != COOK_CULL_DOORS) {
        index_set_add(&query->rooms, room);
    }
    const CookRange objects = world->rooms[room].objects;
    for (uint32_t object = objects.first; object < objects.first + objects.count; object++) {
        if (!query->objects.holds[object]) {
            const CookVolume volume = cook_object_volume(world, query->pose, object);
            if (cook_pyramid_shows(pyramid, lens, &volume)) {
                query_draw_object(query, object);
            }
        }
    }
}

void cook_query_draw_level(CookQuery *query, const Lens *lens, const Pyramid *pyramid) {
    const CookWorld *world = query->world;
    for (uint32_t at = 0; at < world->room_node_count;) {
        const CookBoxNode *node = &world->room_nodes[at];
        const bool shows = cook_pyramid_shows_box(pyramid, lens, node->box);
        if (shows && node->item != COOK_NONE) {
            cook_query_draw_room(query, lens, pyramid, node->item);
        }
        at = shows ? at + 1 : node->next;
    }
    // The tree does not know where the game has put things.
    uint32_t count;
    const uint32_t *steered = cook_pose_steered_rooms(query->pose, &count);
    for (uint32_t i = 0; i < count; i++) {
        cook_query_draw_room(query, lens, pyramid, steered[i]);
    }
}

// Breadth first, so each room is reached by its shortest chain of doors. Nothing is reached from outside every room.
static void walk_doors(CookQuery *query, CookVec3 eye, float reach) {
    const CookWorld *world = query->world;
    IndexSet *reached = &query->reached;
    BoxSearch search = search_rooms(world, volume_around(eye, reach).box);
    for (uint32_t room; (room = box_search_next(&search)) != COOK_NONE;) {
        index_set_add(reached, room);
    }
    uint32_t next = 0;
    for (uint32_t depth = 1; depth != query->depth && next < reached->count; depth++) {
        for (const uint32_t end = reached->count; next < end; next++) {
            const CookRange doors = world->rooms[reached->members[next]].doors;
            for (uint32_t door = doors.first; door < doors.first + doors.count; door++) {
                if (!query->shut_doors[door]) {
                    index_set_add(reached, world->doors[door].to);
                }
            }
        }
    }
}

static void draw_frustum(CookQuery *query, const Lens *lens) {
    const Pyramid pyramid = cook_pyramid(lens, cook_window_whole(lens));
    for (uint32_t i = 0; i < query->reached.count; i++) {
        cook_query_draw_room(query, lens, &pyramid, query->reached.members[i]);
    }
    if (query->reached.count == 0) {
        cook_query_draw_level(query, lens, &pyramid);
    }
}

// The sides of a narrow window can let a large box pass that those of the frustum turn away.
static void keep_what_is_in_frustum(CookQuery *query, const Lens *lens) {
    const Pyramid pyramid = cook_pyramid(lens, cook_window_whole(lens));
    const uint32_t count = query->objects.count;
    index_set_clear(&query->rooms);
    index_set_clear(&query->objects);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t object = query->objects.members[i];
        const CookVolume own = cook_object_volume(query->world, query->pose, object);
        const uint32_t room = query->world->objects[object].room;
        if (cook_pyramid_shows(&pyramid, lens, &own) &&
            (query->rooms.holds[room] || shows_room(query, lens, &pyramid, room))) {
            query_draw_object(query, object);
        }
    }
}

static void draw_everything(CookQuery *query) {
    for (uint32_t room = 0; room < query->world->room_count; room++) {
        index_set_add(&query->rooms, room);
    }
    for (uint32_t object = 0; object < query->world->object_count; object++) {
        index_set_add(&query->objects, object);
    }
}

void cook_query_look_around(CookQuery *query, CookVec3 eye, CookVec3 spread, float near_plane, float far_plane) {
    static const CookVec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    query->lens_count = MAX_LENSES;
    for (uint32_t side = 0; side < MAX_LENSES; side++) {
        const CookVec3 forward = vec3_scale(axes[side % 3], side < 3 ? 1.0F : -1.0F);
        const CameraFrame frame = {axes[(side + 1) % 3], axes[(side + 2) % 3], forward, 1, 1};
        query->lenses[side] = (Lens){eye, spread, frame, near_plane, far_plane};
    }
}

// Returns how far from the eye a ray may start: the near plane cuts away whatever is before it, walls too.
static float set_lenses(CookQuery *query, const CookCamera *camera) {
    const CookWorld *world = query->world;
    const float rounding = box_rounding(box_with_point(world->room_nodes->box, camera->eye));
    const CookVec3 spread = {rounding, rounding, rounding};
    const float near_plane = max_float(camera->near_plane, rounding);
    const float far_plane = camera->far_plane > 0 ? camera->far_plane : FLT_MAX;
    if (vec3_equal(camera->forward, (CookVec3){0, 0, 0})) {
        cook_query_look_around(query, camera->eye, spread, near_plane, far_plane);
    } else {
        query->lenses[0] =
            (Lens){camera->eye, spread, cook_camera_frame(camera, world->summary->axes), near_plane, far_plane};
        query->lens_count = 1;
    }
    const CameraFrame *frame = &query->lenses[0].frame;
    return near_plane * vec3_length((CookVec3){frame->half_width, frame->half_height, 1}) + rounding;
}

static void clear_result(CookQuery *query) {
    index_set_clear(&query->rooms);
    index_set_clear(&query->objects);
    index_set_clear(&query->reached);
}

static bool is_lower(const uint32_t *a, const uint32_t *b) {
    return *a < *b;
}

static const CookVisible *finish_result(CookQuery *query) {
    const CookWorld *world = query->world;
    SORT_IN_PLACE(uint32_t, query->rooms.members, query->rooms.count, is_lower);
    CookVisible *visible = &query->visible;
    *visible = (CookVisible){query->rooms.members, query->rooms.count, query->objects.members, 0, 0};
    for (uint32_t i = 0; i < visible->room_count; i++) {
        const CookRange objects = world->rooms[visible->rooms[i]].objects;
        for (uint32_t object = objects.first; object < objects.first + objects.count; object++) {
            if (query->objects.holds[object]) {
                query->objects.members[visible->object_count++] = object;
                visible->triangle_count += world->objects[object].triangle_count;
            }
        }
    }
    return visible;
}

const CookVisible *cook_query_run(CookQuery *query, const CookCamera *camera) {
    clear_result(query);
    const float reach = set_lenses(query, camera);
    if (query->cull == COOK_CULL_NONE) {
        draw_everything(query);
        return finish_result(query);
    }
    if (query->cull == COOK_CULL_DEPTH) {
        walk_doors(query, camera->eye, reach);
    }
    for (uint32_t i = 0; i < query->lens_count; i++) {
        if (query->cull == COOK_CULL_DOORS) {
            cook_walk_from_eye(query, &query->lenses[i], reach);
        } else {
            draw_frustum(query, &query->lenses[i]);
        }
    }
    if (query->cull == COOK_CULL_DOORS && query->lens_count == 1) {
        keep_what_is_in_frustum(query, query->lenses);
    }
    return finish_result(query);
}

const CookVisible *cook_query_rooms_seen_from(CookQuery *query, uint32_t room) {
    clear_result(query);
    if (room < query->world->room_count) {
        cook_walk_from_room(query, room);
    }
    return finish_result(query);
}

static bool is_in_frustum(const CookQuery *query, const CookVolume *volume) {
    bool shows = false;
    for (uint32_t i = 0; i < query->lens_count; i++) {
        const Lens *lens = &query->lenses[i];
        const Pyramid pyramid = cook_pyramid(lens, cook_window_whole(lens));
        shows |= cook_pyramid_shows(&pyramid, lens, volume);
    }
    return shows;
}

CookVerdict cook_query_verdict(const CookQuery *query, uint32_t object) {
    if (query->objects.holds[object]) {
        return COOK_DRAWN;
    }
    const uint32_t room = query->world->objects[object].room;
    const CookVolume own = cook_object_volume(query->world, query->pose, object);
    const CookVolume whole = cook_room_volume(query->world, query->pose, room);
    const bool is_reached = query->reached.holds[room] || query->rooms.holds[room];
    if (is_in_frustum(query, &own) && is_in_frustum(query, &whole)) {
        if (query->cull == COOK_CULL_DOORS) {
            return is_reached ? COOK_OUTSIDE_OPENINGS : COOK_ROOM_UNSEEN;
        }
        if (query->reached.count && !is_reached) {
            return COOK_ROOM_TOO_DEEP;
        }
    }
    return COOK_OUTSIDE_FRUSTUM;
}
