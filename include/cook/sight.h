#ifndef COOK_SIGHT_H
#define COOK_SIGHT_H

#include "types.h"

#define COOK_SIGHT_TABLES(TABLE)

#endif
