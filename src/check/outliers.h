// Objects that blow up the bounds of their room.
#pragma once

#include "level/build.h"

// Reports `object-stray`.
void outliers_check(Build *build);
