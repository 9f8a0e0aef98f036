// Volumes that hold a mesh through the whole of its animation, between keys too.
#pragma once

#include "level/build.h"

enum {
    MOTION_MAX_DEPTH = 1000 // levels of nodes below one that moves
};

// For each mesh of the tables, in the space of its room or model. Only those whose node moves are set.
// They are in the worker's scratch. The geometries, meshes and hierarchies are in the tables already.
const CookVolume *motion_volumes(Build *build);
