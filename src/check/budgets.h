// The budgets of cook.json. Not built yet.
#pragma once

#include "level/pak.h"

void budgets_check(Build *build, const Pak *pak);
