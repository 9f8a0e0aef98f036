#include "sight/structure.h"

#include "sight/box_tree.h"

// Past this, a room's remaining objects are not worth their time.
enum {
    MOST_TRIANGLES_IN_ROOM = 60000
};

typedef struct Chooser {
    const Site *site;
    Arena *arena;
    const Facet **facets; // the result
    uint32_t *room_triangles;
    LIST(uint32_t) chosen;
    bool *is_indexed; // for each object: its corners are in `corners`
    Names corners;
} Chooser;

static bool is_eligible(const Chooser *chooser, uint32_t object) {
    const CookObject *record = &chooser->site->world.objects[object];
    return !chooser->facets[object] && !(record->flags & COOK_OBJECT_MOVES) &&
           record->triangle_count <= MOST_TRIANGLES_IN_ROOM - chooser->room_triangles[record->room];
}

static void choose(Chooser *chooser, uint32_t object) {
    const CookObject *record = &chooser->site->world.objects[object];
    chooser->facets[object] = site_facets(chooser->site, object, chooser->arena);
    chooser->room_triangles[record->room] += record->triangle_count;
    LIST_PUSH(chooser->arena, &chooser->chosen, object);
}

// The more of its room an object spans, the more triangles it may have.
static bool is_large(const Site *site, const CookObject *object) {
    const float room_size = min_float(box_diagonal(site->world.rooms[object->room].bounds.box), 2 * site->room_size);
    const float share = min_float(box_diagonal(object->bounds.box) / room_size, 1);
    const float square = share * share;
    return share >= 0.125F &&
           (float)object->triangle_count <= max_float(2000 * square, 200000 * square * square * share);
}

// The largest is taken in any case, so that a room made of small tiles has one to start from.
static void choose_large_objects(Chooser *chooser, uint32_t room) {
    const CookWorld *world = &chooser->site->world;
    const CookRange objects = world->rooms[room].objects;
    uint32_t largest = COOK_NONE;
    float largest_size = 0;
    for (uint32_t object = objects.first; object < objects.first + objects.count; object++) {
        const float size = box_diagonal(world->objects[object].bounds.box);
        if (size > largest_size && is_eligible(chooser, object)) {
            largest = object;
            largest_size = size;
        }
    }
    if (largest != COOK_NONE) {
        choose(chooser, largest);
    }
    for (uint32_t object = objects.first; object < objects.first + objects.count; object++) {
        if (is_eligible(chooser, object) && is_large(chooser->site, &world->objects[object])) {
            choose(chooser, object);
        }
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
    for (uint32_t next = 0; next < chooser->chosen.count; next++) {
        const uint32_t object = chooser->chosen.items[next];
        for (uint32_t i = 0; i < 3 * world->objects[object].triangle_count; i++) {
            const CookVec3 corner = chooser->facets[object][i / 3].corners[i % 3];
            BoxSearch search = box_tree_search(tree, (CookBox){corner, corner});
            for (uint32_t other; (other = box_search_next(&search)) != COOK_NONE;) {
                if (is_eligible(chooser, others[other]) && has_corner(chooser, others[other], corner)) {
                    choose(chooser, others[other]);
                }
            }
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
        .is_indexed = ARENA_ZEROED(arena, bool, world->object_count),
    };
    for (uint32_t room = 0; room < world->room_count; room++) {
        choose_large_objects(&chooser, room);
    }
    choose_joined_objects(&chooser);
    return chooser.facets;
}
