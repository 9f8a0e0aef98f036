#include "runtime/validate.h"

static const char *validate_openings(const CookWorld *world) {
    uint64_t last_pair = 0;
    for (uint32_t i = 0; i < world->opening_count; i++) {
        const CookOpening *opening = &world->openings[i];
        const uint64_t pair = (uint64_t)opening->rooms[0] << 32 | opening->rooms[1];
        if (opening->rooms[0] >= opening->rooms[1] || opening->rooms[1] >= world->room_count || pair < last_pair ||
            !ALL_FINITE(opening->box)) {
            return "an opening";
        }
        last_pair = pair;
    }
    return NULL;
}

static const char *validate_zones(const CookWorld *world) {
    for (uint32_t i = 0; i < world->zone_count; i++) {
        const CookZone *zone = &world->zones[i];
        if (!index_or_none_fits(zone->room, world->room_count) || !range_fits(zone->portals, world->portal_count) ||
            !range_fits(zone->contents, world->content_count)) {
            return "a zone";
        }
    }
    for (uint32_t i = 0; i < world->portal_count; i++) {
        const CookPortal *portal = &world->portals[i];
        if (portal->to >= world->zone_count || !index_or_none_fits(portal->opening, world->opening_count) ||
            !ALL_FINITE(portal->box) || !ALL_FINITE(portal->normal) || !isfinite(portal->distance)) {
            return "a portal";
        }
    }
    for (uint32_t i = 0; i < world->content_count; i++) {
        if (world->contents[i].object >= world->object_count || !ALL_FINITE(world->contents[i].box)) {
            return "a zone's content";
        }
    }
    return world->zone_count ? NULL : "the list of zones";
}

static const char *validate_cracks(const CookWorld *world) {
    for (uint32_t i = 0; i < world->crack_count; i++) {
        const CookCrack *crack = &world->cracks[i];
        if (crack->zone >= world->zone_count || (i && crack->zone < crack[-1].zone) || !ALL_FINITE(crack->ends) ||
            !isfinite(crack->width) || !ALL_FINITE(crack->normal) || !isfinite(crack->depth)) {
            return "a crack";
        }
    }
    return NULL;
}

// Breadth-first order gives each split one parent, before it, so a descent visits none twice.
static const char *validate_splits(const CookWorld *world) {
    uint32_t next = 1;
    for (uint32_t i = 0; i < world->split_count; i++) {
        const CookSplit *split = &world->splits[i];
        bool valid = i < next && ALL_FINITE(split->normal) && isfinite(split->distance);
        for (int side = 0; side < 2; side++) {
            const uint32_t child = split->children[side];
            valid &= child & COOK_CHILD_IS_ZONE ? child - COOK_CHILD_IS_ZONE < world->zone_count
                                                : child == next++ && child < world->split_count;
        }
        if (!valid) {
            return "a split";
        }
    }
    return NULL;
}

static const char *validate_room_index(const CookWorld *world) {
    for (uint32_t i = 0; i < world->room_node_count; i++) {
        const CookBoxNode *node = &world->room_nodes[i];
        if (!index_or_none_fits(node->item, world->room_count) || node->next <= i ||
            node->next > world->room_node_count || !ALL_FINITE(node->box)) {
            return "a node of the rooms' tree";
        }
    }
    for (uint32_t i = 0; i < world->floor_count; i++) {
        const CookFloor *floor = &world->floors[i];
        if (floor->room >= world->room_count || (i && floor->room < floor[-1].room) || !ALL_FINITE(floor->corners)) {
            return "a floor";
        }
    }
    return world->room_node_count == 2 * (uint64_t)world->room_count - 1 ? NULL : "the rooms' tree";
}

const char *cook_validate_sight(const CookWorld *world) {
    const char *fault = validate_openings(world);
    fault = fault ? fault : validate_zones(world);
    fault = fault ? fault : validate_cracks(world);
    fault = fault ? fault : validate_splits(world);
    return fault ? fault : validate_room_index(world);
}
