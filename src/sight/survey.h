// Checks that sample views of the finished level. Not built yet.
#pragma once

#include "level/pak.h"

void sight_survey(Build *build, const Pak *pak);
