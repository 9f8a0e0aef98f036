// The sampled camera that draws the most.
#pragma once

#include "level/build.h"

typedef struct WorstView {
    bool found; // not where nobody can stand
    CookVec3 eye, look;
    uint32_t room;
    uint64_t triangles;
    uint32_t objects, rooms;
    const char *command; // that draws it
} WorstView;

// For a build that has run, culled as its world or its settings ask. Another view may draw more.
WorstView worst_view_find(Build *build);
