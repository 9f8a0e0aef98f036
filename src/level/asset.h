// Cooks the level's ASE files, each on its own and all at once.
#pragma once

#include "level/build.h"

// Finds each room's file and fills `assets`.
void assets_cook(Build *build);
