// What each room sees of the others. docs/visibility.md describes the method.
#pragma once

#include "level/build.h"

// Writes the tables of cook/sight.h, once the rooms, objects and materials have theirs.
void sight_find(Build *build);
