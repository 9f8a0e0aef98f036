// Gathers the cooked assets into the world's tables.
#pragma once

#include "level/build.h"

// Fills the summary, rooms, doors, objects, geometries, meshes and draws, the scene's tables, and `clouds`. A room
// whose asset failed has no object of its own, and an instance whose model failed has no mesh; both have zeroes for
// bounds.
void rooms_assemble(Build *build);

// Gives each room a volume that holds those of its objects, once they are final.
void rooms_enclose_objects(Build *build);
