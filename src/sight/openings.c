// Openings: the places where the air of two rooms meets, as a person would count them.
#include "sight/openings.h"

#include "base/ranking.h"
#include "sight/air.h"

enum {
    MOST_FOR_A_PAIR = 64,
    MOST_ROUGH_FOR_A_ROOM = 16,
    HOLE_ONE_WAY = 256,
};

// Open surface between a room's air and that of another room, or of none.
typedef struct Hole {
    uint32_t rooms[2];
    CookBox box;
    float area;
    uint32_t flags; // one CookOpeningFlag, HOLE_ONE_WAY, or none
} Hole;

typedef LIST(Hole) Holes;

static Hole hole_between(uint32_t room, uint32_t other, CookBox box, float area, uint32_t flags) {
    return (Hole){{min_u32(room, other), max_u32(room, other)}, box, area, flags};
}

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
    Holes joined = {0};
    for (uint32_t i = 0, first = 0; i < holes.count; i++) {
        Hole hole = holes.items[order[i]];
        const float reach = 2 * opening_margin(air->site, hole.rooms);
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

// A cell can reach far past the room whose face it touches: across open country, or round the outside of a house.
static bool is_at_its_rooms(const Site *site, const Hole *hole) {
    CookBox both = box_empty();
    bool is_near = true;
    for (int side = 0; side < 2 && hole->rooms[side] != COOK_NONE; side++) {
        const CookBox own = site->world.rooms[hole->rooms[side]].bounds.box;
        is_near &= box_overlaps(box_grown(own, opening_gap(site, hole->rooms)), hole->box);
        both = box_union(both, own);
    }
    both.max = vec3_add(both.max, vec3_scale(site->up, site->room_size));
    return is_near && cook_box_holds(box_grown(both, opening_margin(site, hole->rooms)), box_middle(hole->box));
}

// Those that are open both ways, or else those between two rooms that are the backs of faces.
static Holes find_holes(const Air *air, uint32_t flags) {
    Holes holes = {0};
    for (const Passage *passage = air->passages.items; passage < LIST_END(&air->passages); passage++) {
        const uint32_t from = air_room(air, passage->from);
        const uint32_t to = air_room(air, passage->to);
        const float area = flags == HOLE_ONE_WAY ? (to == COOK_NONE ? 0 : passage->area - passage->two_way_area)
                                                 : (from < to ? passage->two_way_area : 0);
        const Hole hole = hole_between(from, to, passage->box, area, flags);
        if (from != COOK_NONE && from != to && area > passage->area / 1024 && is_at_its_rooms(air->site, &hole)) {
            LIST_PUSH(air->arena, &holes, hole);
        }
    }
    holes = join_touching(air, holes);

    const float asked = air->site->build->settings->smallest_opening;
    Holes wide = {0};
    for (const Hole *hole = holes.items; hole < LIST_END(&holes); hole++) {
        if (!is_narrower(hole->area, hole->box, asked > 0 ? asked / 2 : opening_scale(air->site, hole->rooms) / 512)) {
            LIST_PUSH(air->arena, &wide, *hole);
        }
    }
    return wide;
}

// A doorway with no jambs is two holes into the void, one facing the other.
static Holes bridge_gaps(const Air *air, Holes holes) {
    CookBox *boxes = ARENA_ARRAY(air->arena, CookBox, holes.count);
    for (uint32_t i = 0; i < holes.count; i++) {
        boxes[i] = box_grown(holes.items[i].box, opening_gap(air->site, holes.items[i].rooms));
    }
    const BoxTree tree = box_tree_build(boxes, holes.count, air->arena);
    Holes bridged = {0};
    for (const Hole *hole = holes.items; hole < LIST_END(&holes); hole++) {
        if (hole->rooms[1] != COOK_NONE) {
            LIST_PUSH(air->arena, &bridged, *hole);
            continue;
        }
        BoxSearch search = box_tree_search(tree, hole->box);
        for (uint32_t index; (index = box_search_next(&search)) != COOK_NONE;) {
            const Hole *other = &holes.items[index];
            if (other->rooms[1] == COOK_NONE && other->rooms[0] != hole->rooms[0] &&
                box_contains(boxes[index], hole->box)) {
                const CookBox facing = box_intersection(other->box, boxes[hole - holes.items]);
                LIST_PUSH(air->arena, &bridged,
                          hole_between(hole->rooms[0], other->rooms[0], box_union(hole->box, facing), hole->area, 0));
            }
        }
    }
    return join_touching(air, bridged);
}

// Nothing is known of the ways out of a room that is too detailed to cut up, or has no walls that hide.
static void add_overlaps(const Air *air, Holes *holes) {
    const CookWorld *world = &air->site->world;
    const bool *has_air = site_rooms_with_air(air->site, air->arena);
    for (uint32_t room = 0; room < world->room_count; room++) {
        BoxSearch search = search_rooms(
            world, box_grown(world->rooms[room].bounds.box, opening_margin(air->site, (uint32_t[2]){room, room})));
        for (uint32_t other, count = 0;
             !has_air[room] && count++ < MOST_ROUGH_FOR_A_ROOM && (other = box_search_next(&search)) != COOK_NONE;) {
            const CookBox overlap = box_intersection(search.box, world->rooms[other].bounds.box);
            if ((has_air[other] || other > room) && !box_is_empty(overlap) && world->rooms[room].objects.count &&
                world->rooms[other].objects.count) {
                LIST_PUSH(air->arena, holes, hole_between(room, other, overlap, 0, COOK_OPENING_ROUGH));
            }
        }
    }
}

static void add_stated(const Air *air, Holes *holes) {
    const Build *build = air->site->build;
    for (const GraphDoor *door = build->graph.doors; door < build->graph.doors + build->graph.door_count; door++) {
        if (door->source->has_box) {
            const CookVec3 corner = axes_from_source(build->settings->axes, door->source->box.min);
            const CookBox box = box_with_point((CookBox){corner, corner},
                                               axes_from_source(build->settings->axes, door->source->box.max));
            LIST_PUSH(air->arena, holes, hole_between(door->from, door->to, box, 0, COOK_OPENING_STATED));
        }
    }
}

static void add_all(const Air *air, Holes *holes, Holes more) {
    for (uint32_t i = 0; i < more.count; i++) {
        LIST_PUSH(air->arena, holes, more.items[i]);
    }
}

// A stated box stands for the holes inside it. Seeing through the back of a wall counts only where nothing else does.
static bool stands_for(const Air *air, const Hole *earlier, const Hole *hole) {
    if (hole->flags == HOLE_ONE_WAY) {
        return earlier->flags != HOLE_ONE_WAY;
    }
    return earlier->flags == COOK_OPENING_STATED &&
           box_contains(box_grown(earlier->box, opening_margin(air->site, hole->rooms)), hole->box);
}

void air_write_openings(const Air *air) {
    const Site *site = air->site;
    Holes holes = {0};
    add_stated(air, &holes);
    add_all(air, &holes, bridge_gaps(air, find_holes(air, 0)));
    add_all(air, &holes, find_holes(air, HOLE_ONE_WAY));
    add_overlaps(air, &holes);
    const uint32_t *order = rank_by_rooms(holes, air->arena);
    for (uint32_t i = 0; i < holes.count; i++) {
        const Hole *hole = &holes.items[order[i]];
        bool is_needed = true;
        for (uint32_t k = i; k-- > 0 && has_same_rooms(hole, &holes.items[order[k]]);) {
            is_needed &= !stands_for(air, &holes.items[order[k]], hole);
        }
        const uint32_t *rooms = hole->rooms;
        const bool has_door = cook_door_between(&site->world, rooms[0], rooms[1]) != COOK_NONE ||
                              cook_door_between(&site->world, rooms[1], rooms[0]) != COOK_NONE;
        const CookOpening opening = {
            .rooms = {rooms[0], rooms[1]},
            .flags = (has_door ? 0 : COOK_OPENING_SIGHT_ONLY) | (hole->flags & ~HOLE_ONE_WAY),
            .box = box_grown(hole->box, hole->flags == COOK_OPENING_STATED ? 0 : opening_margin(site, rooms)),
        };
        if (is_needed) {
            LIST_PUSH(site->build->arena, &site->build->tables.openings, opening);
        }
    }
}
