// Portals: the passages between two zones, gathered into a few boxes.
#include "sight/air.h"

#include "base/ranking.h"
#include "sight/openings.h"

enum {
    MOST_TO_A_ZONE = 3,
    MOST_TO_THE_OUTSIDE = 24,
};

typedef struct Draft {
    uint32_t from;
    CookPortal portal;
    float area;
} Draft;

typedef LIST(Draft) Drafts;

static uint32_t find_opening(const Air *air, BoxTree tree, const Passage *passage) {
    const uint32_t from = air_room(air, passage->from);
    const uint32_t to = air_room(air, passage->to);
    if (from == to || from == COOK_NONE || (to == COOK_NONE && passage->two_way_area == 0)) {
        return COOK_NONE;
    }
    BoxSearch search = box_tree_search(tree, passage->box);
    for (uint32_t index; (index = box_search_next(&search)) != COOK_NONE;) {
        const CookOpening *opening = &air->site->build->tables.openings.items[index];
        const int side = opening->rooms[1] == from;
        if (opening->rooms[side] == from && (to == COOK_NONE || to == opening->rooms[!side]) &&
            box_contains(box_grown(opening->box, 2 * opening_margin(air->site, opening->rooms)), passage->box)) {
            return index;
        }
    }
    return COOK_NONE;
}

static void draft_passages(const Air *air, const CookWorld *world, Drafts *drafts) {
    CookBox *boxes = ARENA_ARRAY(air->arena, CookBox, world->opening_count);
    for (uint32_t i = 0; i < world->opening_count; i++) {
        boxes[i] = box_grown(world->openings[i].box, opening_margin(air->site, world->openings[i].rooms));
    }
    const BoxTree tree = box_tree_build(boxes, world->opening_count, air->arena);
    const float tolerance = air->site->tolerance;
    for (const Passage *passage = air->passages.items; passage < air->passages.items + air->passages.count; passage++) {
        const uint32_t from = air_zone(air, passage->from);
        const uint32_t to = air_zone(air, passage->to);
        if (from != to && from != COOK_ZONE_OUTSIDE && passage->to != 0) {
            const Side *side = passage->side;
            const Plane plane = side->cell_side == BELOW ? side->node->plane : plane_flipped(side->node->plane);
            const CookPortal portal = {to, find_opening(air, tree, passage), box_grown(passage->box, 2 * tolerance),
                                       vec3d_rounded(plane.normal), (float)(plane.distance + tolerance)};
            LIST_PUSH(air->arena, drafts, (Draft){from, portal, passage->area});
        }
    }
}

// The designer says that sight passes here, so it does, whatever stands in the way.
static void draft_stated_opening(const Air *air, const CookWorld *world, uint32_t index, uint32_t *stack,
                                 Drafts *drafts) {
    const CookOpening *opening = &world->openings[index];
    const CookVolume volume = {opening->box, {box_middle(opening->box), FLT_MAX}};
    LIST(uint32_t) zones[2] = {0};
    ZoneSearch search = cook_search_zones(world, volume, opening_gap(air->site, opening->rooms) / 4, stack);
    for (uint32_t zone; (zone = cook_zone_search_next(&search)) != COOK_NONE;) {
        const int side = world->zones[zone].room == opening->rooms[1];
        bool is_new = world->zones[zone].room == opening->rooms[side];
        for (uint32_t i = 0; i < zones[side].count; i++) {
            is_new &= zones[side].items[i] != zone;
        }
        if (is_new) {
            LIST_PUSH(air->arena, &zones[side], zone);
        }
    }
    for (uint32_t i = 0; i < zones[0].count * zones[1].count; i++) {
        const uint32_t ends[2] = {zones[0].items[i / zones[1].count], zones[1].items[i % zones[1].count]};
        for (int side = 0; side < 2; side++) {
            LIST_PUSH(air->arena, drafts,
                      (Draft){ends[side], {ends[!side], index, opening->box, .distance = 0}, FLT_MAX});
        }
    }
}

// What a box looks like from all round: half its surface.
static float box_outline(CookBox box) {
    const CookVec3 size = box_size(box);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static bool is_parallel(const CookPortal *a, const CookPortal *b) {
    return vec3_equal(a->normal, b->normal);
}

// How much more would be seen through the two if they were one.
static float joining_waste(const CookPortal *a, const CookPortal *b) {
    const float sizes[2] = {box_outline(a->box), box_outline(b->box)};
    const float lost_facing = is_parallel(a, b) ? 0 : (sizes[0] + sizes[1]) / 4;
    return box_outline(box_union(a->box, b->box)) - sizes[0] - sizes[1] + lost_facing;
}

static void join_drafts(Draft *draft, const Draft *other) {
    CookPortal *portal = &draft->portal;
    const bool is_flat = is_parallel(portal, &other->portal);
    portal->box = box_union(portal->box, other->portal.box);
    portal->normal = is_flat ? portal->normal : (CookVec3){0, 0, 0};
    portal->distance = is_flat ? max_float(portal->distance, other->portal.distance) : 0;
    draft->area += other->area;
}

// Adds a draft to the `count` that lead the same way, and returns how many there then are.
static uint32_t gather(const Air *air, Draft *gathered, uint32_t count, const Draft *draft) {
    const float negligible = air->site->room_size * air->site->room_size / 4096;
    Draft *best = NULL;
    float least_waste = 0;
    for (Draft *other = gathered; other < gathered + count; other++) {
        const float waste = joining_waste(&other->portal, &draft->portal);
        if (other->portal.opening == draft->portal.opening && (!best || waste < least_waste)) {
            best = other;
            least_waste = waste;
        }
    }
    const uint32_t most = draft->portal.to == COOK_ZONE_OUTSIDE ? MOST_TO_THE_OUTSIDE : MOST_TO_A_ZONE;
    if (best && (least_waste <= negligible || count >= most)) {
        join_drafts(best, draft);
        return count;
    }
    gathered[count] = *draft;
    return count + 1;
}

// By the zones at their ends, and the largest first.
static Draft *sort_drafts(Drafts drafts, Arena *arena) {
    uint64_t *keys = ARENA_ARRAY(arena, uint64_t, drafts.count);
    for (uint32_t i = 0; i < drafts.count; i++) {
        keys[i] = key_of_size(drafts.items[i].area);
    }
    const uint32_t *by_size = rank_keys(keys, drafts.count, arena);
    for (uint32_t i = 0; i < drafts.count; i++) {
        keys[i] = key_of_pair(drafts.items[by_size[i]].from, drafts.items[by_size[i]].portal.to);
    }
    const uint32_t *by_ends = rank_keys(keys, drafts.count, arena);
    Draft *sorted = ARENA_ARRAY(arena, Draft, drafts.count);
    for (uint32_t i = 0; i < drafts.count; i++) {
        sorted[i] = drafts.items[by_size[by_ends[i]]];
    }
    return sorted;
}

void air_write_portals(const Air *air) {
    Build *build = air->site->build;
    const CookWorld world = build_world(build);
    Drafts drafts = {0};
    draft_passages(air, &world, &drafts);
    uint32_t *stack = ARENA_ARRAY(air->arena, uint32_t, world.split_count + 1);
    for (uint32_t i = 0; i < world.opening_count; i++) {
        if (world.openings[i].flags & COOK_OPENING_STATED) {
            draft_stated_opening(air, &world, i, stack, &drafts);
        }
    }
    const Draft *draft = sort_drafts(drafts, air->arena);
    Draft *gathered = ARENA_ARRAY(air->arena, Draft, drafts.count);
    for (const Draft *end = draft + drafts.count; draft < end;) {
        uint32_t count = 0;
        for (const Draft *first = draft;
             draft < end && draft->from == first->from && draft->portal.to == first->portal.to; draft++) {
            count = gather(air, gathered, count, draft);
        }
        for (const Draft *kept = gathered; kept < gathered + count; kept++) {
            // Zones of one room may meet in any shape, but only a real hole leads anywhere else.
            const bool leaves_room = world.zones[kept->from].room != world.zones[kept->portal.to].room;
            if (!leaves_room || !is_narrower(kept->area, kept->portal.box, build->settings->smallest_opening / 2)) {
                CookRange *range = &build->tables.zones.items[kept->from].portals;
                range->first = build->tables.portals.count - range->count++;
                LIST_PUSH(build->arena, &build->tables.portals, kept->portal);
            }
        }
    }
}
