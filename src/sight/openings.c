// Openings: the places where the air of two rooms meets, as a person would count them.
#include "sight/openings.h"

#include "sight/air.h"
#include "sight/ranking.h"

enum {
    MOST_FOR_A_PAIR = 64
};

// Open surface between a room's air and that of another room, or of none.
typedef struct Hole {
    uint32_t rooms[2];
    CookBox box;
    float area;
    bool is_stated;
} Hole;

typedef LIST(Hole) Holes;

static const uint32_t *rank_by_rooms(Holes holes, Arena *arena) {
    uint64_t *keys = ARENA_ARRAY(arena, uint64_t, holes.count);
    for (uint32_t i = 0; i < holes.count; i++) {
        keys[i] = key_of_pair(holes.items[i].rooms[0], holes.items[i].rooms[1]);
    }
    return rank_keys(keys, holes.count, arena);
}

static bool has_same_rooms(const Hole *a, const Hole *b) {
    return a->rooms[0] == b->rooms[0] && a->rooms[1] == b->rooms[1];
}

// Makes one hole of those of the same rooms that touch. The result is sorted by rooms.
static Holes join_touching(const Air *air, Holes holes) {
    const uint32_t *order = rank_by_rooms(holes, air->arena);
    const float reach = 2 * opening_margin(air->site);
    Holes joined = {0};
    for (uint32_t i = 0, first = 0; i < holes.count; i++) {
        Hole hole = holes.items[order[i]];
        first = i && has_same_rooms(&hole, &holes.items[order[i - 1]]) ? first : joined.count;
        for (uint32_t k = first; k < joined.count;) {
            const Hole *other = &joined.items[k++];
            if (joined.count - first >= MOST_FOR_A_PAIR || box_overlaps(box_grown(hole.box, reach), other->box)) {
                hole.box = box_union(hole.box, other->box);
                hole.area += other->area;
                joined.items[k - 1] = joined.items[--joined.count];
                k = first;
            }
        }
        LIST_PUSH(air->arena, &joined, hole);
    }
    return joined;
}

static Holes find_holes(const Air *air) {
    Holes holes = {0};
    for (const Passage *passage = air->passages.items; passage < air->passages.items + air->passages.count; passage++) {
        const uint32_t from = air_room(air, passage->from);
        const uint32_t to = air_room(air, passage->to);
        // Between two rooms, seeing one way is enough. Backs that face no room are only the ends of a wall.
        const float area = to == COOK_NONE ? passage->two_way_area : passage->area - passage->two_way_area / 2;
        if (from != COOK_NONE && from != to && area > 0) {
            LIST_PUSH(air->arena, &holes, (Hole){{min_u32(from, to), max_u32(from, to)}, passage->box, area, false});
        }
    }
    holes = join_touching(air, holes);

    const float asked = air->site->build->settings->smallest_opening;
    const float narrowest = asked > 0 ? asked / 2 : air->site->room_size / 512;
    Holes wide = {0};
    for (const Hole *hole = holes.items; hole < holes.items + holes.count; hole++) {
        if (!is_narrower(hole->area, hole->box, narrowest)) {
            LIST_PUSH(air->arena, &wide, *hole);
        }
    }
    return wide;
}

// A doorway with no jambs is two holes into the void, one facing the other.
static Holes bridge_gaps(const Air *air, Holes holes) {
    CookBox *boxes = ARENA_ARRAY(air->arena, CookBox, holes.count);
    for (uint32_t i = 0; i < holes.count; i++) {
        boxes[i] = box_grown(holes.items[i].box, opening_gap(air->site));
    }
    const BoxTree tree = box_tree_build(boxes, holes.count, air->arena);
    Holes bridged = {0};
    for (const Hole *hole = holes.items; hole < holes.items + holes.count; hole++) {
        if (hole->rooms[1] != COOK_NONE) {
            LIST_PUSH(air->arena, &bridged, *hole);
            continue;
        }
        BoxSearch search = box_tree_search(tree, hole->box);
        for (uint32_t index; (index = box_search_next(&search)) != COOK_NONE;) {
            const Hole *other = &holes.items[index];
            if (other->rooms[1] == COOK_NONE && other->rooms[0] != hole->rooms[0] &&
                box_contains(boxes[index], hole->box)) {
                const uint32_t rooms[2] = {hole->rooms[0], other->rooms[0]};
                const CookBox facing = box_intersection(other->box, boxes[hole - holes.items]);
                LIST_PUSH(air->arena, &bridged,
                          (Hole){{min_u32(rooms[0], rooms[1]), max_u32(rooms[0], rooms[1])},
                                 box_union(hole->box, facing),
                                 hole->area,
                                 false});
            }
        }
    }
    return join_touching(air, bridged);
}

// Whether a stated box, among those before `hole` with the same rooms, already stands for it.
static bool is_covered(const Air *air, const Hole *hole) {
    const Tables *tables = &air->site->build->tables;
    for (uint32_t i = tables->openings.count; i-- > 0;) {
        const CookOpening *opening = &tables->openings.items[i];
        if (opening->rooms[0] != hole->rooms[0] || opening->rooms[1] != hole->rooms[1]) {
            break;
        }
        if ((opening->flags & COOK_OPENING_STATED) &&
            box_contains(box_grown(opening->box, opening_margin(air->site)), hole->box)) {
            return true;
        }
    }
    return false;
}

void air_write_openings(const Air *air) {
    const Site *site = air->site;
    Build *build = site->build;
    Holes holes = {0};
    for (const GraphDoor *door = build->graph.doors; door < build->graph.doors + build->graph.door_count; door++) {
        if (door->source->has_box) {
            LIST_PUSH(air->arena, &holes,
                      (Hole){{min_u32(door->from, door->to), max_u32(door->from, door->to)},
                             opening_stated_box(site, door->source),
                             0,
                             true});
        }
    }
    const Holes found = bridge_gaps(air, find_holes(air));
    for (uint32_t i = 0; i < found.count; i++) {
        LIST_PUSH(air->arena, &holes, found.items[i]);
    }
    const uint32_t *order = rank_by_rooms(holes, air->arena);
    for (uint32_t i = 0; i < holes.count; i++) {
        const Hole *hole = &holes.items[order[i]];
        if (is_covered(air, hole)) {
            continue;
        }
        const uint32_t *rooms = hole->rooms;
        const bool has_door = cook_door_between(&site->world, rooms[0], rooms[1]) != COOK_NONE ||
                              cook_door_between(&site->world, rooms[1], rooms[0]) != COOK_NONE;
        const CookOpening opening = {
            .rooms = {rooms[0], rooms[1]},
            .flags = (has_door ? 0 : COOK_OPENING_SIGHT_ONLY) | (hole->is_stated ? COOK_OPENING_STATED : 0),
            .box = hole->is_stated ? hole->box : box_grown(hole->box, opening_margin(site)),
        };
        LIST_PUSH(build->arena, &build->tables.openings, opening);
    }
}
