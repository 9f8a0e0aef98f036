// Gathers cells into zones. Any grouping is safe.
// A good one gives each room its own air, and parts it at narrow places.
#pragma once

#include "sight/passages.h"

typedef struct Zoning {
    const uint32_t *cell_zones;
    const uint32_t *zone_rooms; // COOK_NONE for a zone that nobody stands in
    uint32_t zone_count;
} Zoning;

Zoning zoning_find(const Site *site, const Partition *partition, Passages passages, Arena *arena, Arena *scratch);
