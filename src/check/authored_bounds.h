// Spheres and margins that world.xml gives to objects. Not built yet.
#pragma once

#include "level/build.h"

void authored_bounds_apply(Build *build);
