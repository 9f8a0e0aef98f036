// Spheres and margins that world.xml gives to objects.
#pragma once

#include "level/build.h"

// Checks each against its object's vertices, and makes the sound ones that object's volume.
void authored_bounds_apply(Build *build);

// A sphere in few decimals, as "x, y, z, radius" with `separator` for the commas. It holds all of the given one,
// whether its numbers are read exactly or as floats.
const char *sphere_text(Arena *arena, CookSphere sphere, const char *separator);
