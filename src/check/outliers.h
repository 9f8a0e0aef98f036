// Objects that blow up the bounds of their room. Not built yet.
#pragma once

#include "level/build.h"

void outliers_check(Build *build);
