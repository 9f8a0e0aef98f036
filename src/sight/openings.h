// The sizes that tell an opening from a crack, for the code that finds openings and the code that checks them.
#pragma once

#include "sight/box_tree.h"
#include "sight/site.h"

static inline float opening_scale(const Site *site, const uint32_t rooms[2]) {
    return min_float(site_size_at(site, rooms[0]), site_size_at(site, rooms[1]));
}

// An opening's box is this much larger than the hole, so that it has some depth to show.
static inline float opening_margin(const Site *site, const uint32_t rooms[2]) {
    return opening_scale(site, rooms) / 256;
}

// The thickest wall that two rooms may leave unbuilt between their ends of a doorway.
static inline float opening_gap(const Site *site, const uint32_t rooms[2]) {
    return opening_scale(site, rooms) / 8;
}
