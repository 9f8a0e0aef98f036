// Checks that sample views all over the level. They take real time, so a plain cook runs only those that a budget
// needs.
#pragma once

#include "level/build.h"

// Reports `depth-too-small`, and a worst view that is over its budget.
void sight_survey(Build *build);
