// What each room sees of the others. Not built yet.
#pragma once

#include "level/build.h"

void sight_find(Build *build);
