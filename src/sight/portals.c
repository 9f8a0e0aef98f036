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

static bool is_part_of(const Air *air, const Passage *passage, const CookOpening *opening) {
    return box_contains(box_grown(opening->box, 2 * opening_margin(air->site, opening->rooms)), passage->box);
}

static uint32_t find_opening(const Air *air, const CookWorld *world, BoxTree tree, const Passage *passage) {
    const uint32_t from = air_room(air, passage->from);
    const uint32_t to = air_room(air, passage->to);
    if (from == to || from == COOK_NONE || (to == COOK_NONE && passage->two_way_area == 0)) {
        return COOK_NONE;
    }
    if (to != COOK_NONE) {
        const CookRange between = cook_openings_between(world, from, to);
        for (uint32_t index = between.first; index < between.first + between.count; index++) {
            if (is_part_of(air, passage, &world->openings[index])) {
                return index;
            }
        }
        return COOK_NONE;
    }
    // A doorway may cross a stretch of void, which is no room's.
    BoxSearch search = box_tree_search(tree, passage->box);
    for (uint32_t index; (index = box_search_next(&search)) != COOK_NONE;) {
        const CookOpening *opening = &world->openings[index];
        if ((opening->rooms[0] == from || opening->rooms[1] == from) && is_part_of(air, passage, opening)) {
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
    LIST_RESERVE(air->arena, drafts, air->passages.count);
    const float tolerance = air->site->tolerance;
    for (const Passage *passage = air->passages.items; passage < LIST_END(&air->passages); passage++) {
        const uint32_t from = air_zone(air, passage->from);
        const uint32_t to = air_zone(air, passage->to);
        if (from != to && from != COOK_ZONE_OUTSIDE && passage->to != 0) {
            const Side *side = passage->side;
            const Plane plane = side->cell_side == BELOW ? side->node->plane : plane_flipped(side->node->plane);
            const CookPortal portal = {to, find_opening(air, world, tree, passage),
                                       box_grown(passage->box, 2 * tolerance), vec3d_rounded(plane.normal),
                                       (float)(plane.distance + tolerance)};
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

// Adds a draft to those that lead the same way.
static void gather(const Air *air, Drafts *gathered, const Draft *draft) {
    const float negligible = air->site->room_size * air->site->room_size / 4096;
    Draft *best = NULL;
    float least_waste = 0;
    for (Draft *other = gathered->items; other < LIST_END(gathered); other++) {
        if (other->portal.opening != draft->portal.opening) {
            continue;
        }
        const float waste = joining_waste(&other->portal, &draft->portal);
        if (!best || waste < least_waste) {
            best = other;
            least_waste = waste;
        }
    }
    const uint32_t most = draft->portal.to == COOK_ZONE_OUTSIDE ? MOST_TO_THE_OUTSIDE : MOST_TO_A_ZONE;
    if (best && (least_waste <= negligible || gathered->count >= most)) {
        join_drafts(best, draft);
    } else {
        LIST_PUSH(air->arena, gathered, *draft);
    }
}

// By the zones at their ends, and the largest first.
static const uint32_t *rank_drafts(Drafts drafts, Arena *arena) {
    uint64_t *keys = ARENA_ARRAY(arena, uint64_t, drafts.count);
    for (uint32_t i = 0; i < drafts.count; i++) {
        keys[i] = key_of_size(drafts.items[i].area);
    }
    const uint32_t *by_size = rank_keys(keys, drafts.count, arena);
    for (uint32_t i = 0; i < drafts.count; i++) {
        keys[i] = key_of_pair(drafts.items[by_size[i]].from, drafts.items[by_size[i]].portal.to);
    }
    uint32_t *order = rank_keys(keys, drafts.count, arena);
    for (uint32_t i = 0; i < drafts.count; i++) {
        order[i] = by_size[order[i]];
    }
    return order;
}

static void write_gathered(const Air *air, Drafts gathered) {
    Build *build = air->site->build;
    CookZone *zones = build->tables.zones.items;
    for (const Draft *draft = gathered.items; draft < LIST_END(&gathered); draft++) {
        // Zones of one room may meet in any shape, but only a real hole leads anywhere else.
        const bool leaves_room = zones[draft->from].room != zones[draft->portal.to].room;
        if (!leaves_room || !is_narrower(draft->area, draft->portal.box, build->settings->smallest_opening / 2)) {
            CookRange *range = &zones[draft->from].portals;
            range->first = build->tables.portals.count - range->count++;
            LIST_PUSH(build->arena, &build->tables.portals, draft->portal);
        }
    }
}

void air_write_portals(const Air *air) {
    const CookWorld world = air->site->world;
    Drafts drafts = {0};
    draft_passages(air, &world, &drafts);
    uint32_t *stack = ARENA_ARRAY(air->arena, uint32_t, world.split_count + 1);
    for (uint32_t i = 0; i < world.opening_count; i++) {
        if (world.openings[i].flags & COOK_OPENING_STATED) {
            draft_stated_opening(air, &world, i, stack, &drafts);
        }
    }
    const uint32_t *order = rank_drafts(drafts, air->arena);
    Drafts gathered = {0};
    LIST_RESERVE(air->arena, &gathered, MOST_TO_THE_OUTSIDE);
    for (uint32_t i = 0; i < drafts.count; i++) {
        const Draft *draft = &drafts.items[order[i]];
        if (i && (draft->from != gathered.items->from || draft->portal.to != gathered.items->portal.to)) {
            write_gathered(air, gathered);
            gathered.count = 0;
        }
        gather(air, &gathered, draft);
    }
    write_gathered(air, gathered);
}
