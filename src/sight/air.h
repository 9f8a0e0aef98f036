// What is known of the level's air once it has been cut up and grouped, and the tables that are written from that.
#pragma once

#include "sight/cracks.h"
#include "sight/zoning.h"

typedef struct Air {
    const Site *site;
    Arena *arena;
    const Facet *const *structure;
    Diagnostics *findings; // of the door checks, or NULL to leave them out
    Partition partition;
    Passages passages;
    Zoning zoning;
    Cracks cracks;
} Air;

static inline uint32_t air_zone(const Air *air, uint32_t cell) {
    return air->zoning.cell_zones[cell];
}

// COOK_NONE for a cell that is no room's air.
static inline uint32_t air_room(const Air *air, uint32_t cell) {
    return air->zoning.zone_rooms[air_zone(air, cell)];
}

// Each adds its tables to the build.
void air_write_zones(const Air *air); // with the splits
void air_write_openings(const Air *air);

// These two need those above in the site's world, and may run at once.
void air_write_contents(const Air *air); // with the cracks
void air_write_portals(const Air *air);
