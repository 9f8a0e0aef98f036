#include "sight/structure.h"

#include "base/ranking.h"
#include "sight/box_tree.h"

// Past these, objects are not worth their time. A curved surface costs several cells for each plane that it has.
enum {
    MOST_TRIANGLES_IN_ROOM = 60000,
    MOST_TRIALS_OF_CORNERS = 1000000,
    MOST_PLANES = 16000,
    MORE_PLANES_FOR_A_ROOM = 100,
};

typedef struct Chooser {
    const Site *site;
    Arena *arena;
    const Facet **facets; // the result
    uint32_t *room_triangles;
    bool *is_piled; // for each room
    LIST(uint32_t) chosen;
    bool *is_indexed; // for each object: its corners are in `corners`
    Names corners;
} Chooser;

static bool is_eligible(const Chooser *chooser, uint32_t object) {
    const CookObject *record = &chooser->site->world.objects[object];
    return !chooser->is_piled[record->room] && !chooser->facets[object] && !(record->flags & COOK_OBJECT_MOVES) &&
           record->triangle_count <= MOST_TRIANGLES_IN_ROOM - chooser->room_triangles[record->room];
}

static void choose(Chooser *chooser, uint32_t object) {
    const CookObject *record = &chooser->site->world.objects[object];
    chooser->facets[object] = site_facets(chooser->site, object, chooser->arena);
    chooser->room_triangles[record->room] += record->triangle_count;
    LIST_PUSH(chooser->arena, &chooser->chosen, object);
}

// The more of its room an object spans, the more triangles it may have.
static void choose_large_objects(Chooser *chooser, CookRange objects, float least_share) {
    for (uint32_t object = objects.first; object < objects.first + objects.count; object++) {
        const float share = site_share(chooser->site, object);
        const float square = share * share;
        const float allowed = max_float(2500 * square, 200000 * square * square * share);
        if (share >= least_share && is_eligible(chooser, object) &&
            (float)chooser->site->world.objects[object].triangle_count <= allowed) {
            choose(chooser, object);
        }
    }
}

static void choose_largest_object(Chooser *chooser, CookRange objects) {
    uint32_t largest = COOK_NONE;
    for (uint32_t object = objects.first; object < objects.first + objects.count; object++) {
        if (is_eligible(chooser, object) &&
            (largest == COOK_NONE || site_share(chooser->site, object) > site_share(chooser->site, largest))) {
            largest = object;
        }
    }
    if (largest != COOK_NONE) {
        choose(chooser, largest);
    }
}

// Whether what has been chosen of a room covers a good part of each upright side of its box.
static bool has_walls(const Chooser *chooser, const CookRoom *room) {
    const CookWorld *world = &chooser->site->world;
    const CookAxes axes = world->summary->axes;
    CookBox facing = {{0, 0, 0}, {0, 0, 0}}; // the area that faces each way
    for (uint32_t object = room->objects.first; object < room->objects.first + room->objects.count; object++) {
        for (uint32_t i = 0; chooser->facets[object] && i < world->objects[object].triangle_count; i++) {
            const CookVec3 area = axes_to_source(axes, facet_area(&chooser->facets[object][i]));
            facing.min = vec3_add(facing.min, vec3_min(area, (CookVec3){0, 0, 0}));
            facing.max = vec3_add(facing.max, vec3_max(area, (CookVec3){0, 0, 0}));
        }
    }
    const CookVec3 size = axes_to_source(axes, box_size(room->bounds.box));
    return min_float(-facing.min.x, facing.max.x) > fabsf(size.y * size.z) / 2 &&
           min_float(-facing.min.y, facing.max.y) > fabsf(size.x * size.z) / 2;
}

// Furniture is as large as the panels of a room built from a kit, so both count only where walls are still lacking.
static void choose_in_room(Chooser *chooser, const CookRoom *room) {
    choose_largest_object(chooser, room->objects);
    choose_large_objects(chooser, room->objects, SITE_LARGE_SHARE);
    if (!has_walls(chooser, room)) {
        choose_large_objects(chooser, room->objects, SITE_SMALL_SHARE);
    }
}

// The value that is kept for this corner of the object: `value`, if it is new.
static uint32_t intern_corner(Chooser *chooser, uint32_t object, CookVec3 corner, uint32_t value) {
    const double step = 16.0 * chooser->site->tolerance;
    const double key[4] = {object, floor(corner.x / step + 0.37), floor(corner.y / step + 0.37),
                           floor(corner.z / step + 0.37)};
    return names_intern_bytes(chooser->arena, &chooser->corners, (Bytes){(const uint8_t *)key, sizeof key}, value);
}

static bool has_corner(Chooser *chooser, uint32_t object, CookVec3 corner) {
    if (!chooser->is_indexed[object]) {
        chooser->is_indexed[object] = true;
        const Facet *facets = site_facets(chooser->site, object, chooser->arena);
        for (uint32_t i = 0; i < 3 * chooser->site->world.objects[object].triangle_count; i++) {
            intern_corner(chooser, object, facets[i / 3].corners[i % 3], true);
        }
    }
    return intern_corner(chooser, object, corner, false);
}

// A trim, an arch or a tile is small, but the building would have a hole without it. It shares a corner with the rest.
static void choose_joined_objects(Chooser *chooser) {
    const CookWorld *world = &chooser->site->world;
    uint32_t *others = ARENA_ARRAY(chooser->arena, uint32_t, world->object_count);
    CookBox *boxes = ARENA_ARRAY(chooser->arena, CookBox, world->object_count);
    uint32_t count = 0;
    for (uint32_t object = 0; object < world->object_count; object++) {
        if (is_eligible(chooser, object)) {
            others[count] = object;
            boxes[count++] = box_grown(world->objects[object].bounds.box, chooser->site->tolerance);
        }
    }
    const BoxTree tree = box_tree_build(boxes, count, chooser->arena);
    uint64_t trials = 0;
    for (uint32_t next = 0; next < chooser->chosen.count && trials < MOST_TRIALS_OF_CORNERS + 64 * (uint64_t)count;
         next++) {
        const uint32_t object = chooser->chosen.items[next];
        for (uint32_t i = 0; i < 3 * world->objects[object].triangle_count; i++) {
            const CookVec3 corner = chooser->facets[object][i / 3].corners[i % 3];
            BoxSearch search = box_tree_search(tree, (CookBox){corner, corner});
            for (uint32_t other; (other = box_search_next(&search)) != COOK_NONE; trials++) {
                if (is_eligible(chooser, others[other]) && has_corner(chooser, others[other], corner)) {
                    choose(chooser, others[other]);
                }
            }
        }
    }
}

static uint32_t count_planes(const Chooser *chooser, uint32_t object) {
    const ArenaMark mark = arena_mark(chooser->arena);
    Names planes = {0};
    for (uint32_t i = 0; i < chooser->site->world.objects[object].triangle_count; i++) {
        const Facet *facet = &chooser->facets[object][i];
        const CookVec3 normal = vec3_normalise(facet_area(facet));
        const float distance = vec3_dot(normal, facet->corners[0]) / chooser->site->room_size;
        const float key[4] = {floorf(normal.x * 256 + 0.5F), floorf(normal.y * 256 + 0.5F),
                              floorf(normal.z * 256 + 0.5F), floorf(distance * 256 + 0.5F)};
        if (facet->opaque) {
            names_intern_bytes(chooser->arena, &planes, (Bytes){(const uint8_t *)key, sizeof key}, 0);
        }
    }
    arena_rewind(chooser->arena, mark);
    return planes.count;
}

// Keeps the objects with the fewest planes.
static void drop_costly_objects(Chooser *chooser) {
    const CookWorld *world = &chooser->site->world;
    const uint64_t allowed = MOST_PLANES + (uint64_t)MORE_PLANES_FOR_A_ROOM * world->room_count;
    uint64_t triangles = 0;
    for (uint32_t room = 0; room < world->room_count; room++) {
        triangles += chooser->room_triangles[room];
    }
    const uint32_t count = triangles > allowed ? chooser->chosen.count : 0;
    uint64_t *planes = ARENA_ARRAY(chooser->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        planes[i] = count_planes(chooser, chooser->chosen.items[i]);
    }
    const uint32_t *order = rank_keys(planes, count, chooser->arena);
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += planes[order[i]];
        if (total > allowed) {
            chooser->facets[chooser->chosen.items[order[i]]] = NULL;
        }
    }
}

const Facet *const *structure_find(const Site *site, Arena *arena) {
    const CookWorld *world = &site->world;
    Chooser chooser = {
        .site = site,
        .arena = arena,
        .facets = ARENA_ZEROED(arena, const Facet *, world->object_count),
        .room_triangles = ARENA_ZEROED(arena, uint32_t, world->room_count),
        .is_piled = ARENA_ARRAY(arena, bool, world->room_count),
        .is_indexed = ARENA_ZEROED(arena, bool, world->object_count),
    };
    for (uint32_t room = 0; room < world->room_count; room++) {
        chooser.is_piled[room] = site_is_in_a_pile(site, room);
        choose_in_room(&chooser, &world->rooms[room]);
    }
    choose_joined_objects(&chooser);
    drop_costly_objects(&chooser);
    return chooser.facets;
}

size_t structure_triangle_count(const Site *site, const Facet *const *structure) {
    size_t count = 0;
    for (uint32_t object = 0; object < site->world.object_count; object++) {
        count += structure[object] ? site->world.objects[object].triangle_count : 0;
    }
    return count;
}
