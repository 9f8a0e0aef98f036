// The sizes that tell an opening from a crack, for the code that finds openings and the code that checks them.
#pragma once

#include "sight/box_tree.h"
#include "sight/site.h"

// An opening's box is this much larger than the hole, so that it has some depth to show.
static inline float opening_margin(const Site *site) {
    return site->room_size / 256;
}

// The thickest wall that two rooms may leave unbuilt between their ends of a doorway.
static inline float opening_gap(const Site *site) {
    return site->room_size / 16;
}

// The box that world.xml states for a door, in the level's axes.
static inline CookBox opening_stated_box(const Site *site, const WorldDoor *door) {
    const CookAxes axes = site->build->settings->axes;
    const CookVec3 corner = axes_from_source(axes, door->box.min);
    return box_with_point((CookBox){corner, corner}, axes_from_source(axes, door->box.max));
}
