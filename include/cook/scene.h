#ifndef COOK_SCENE_H
#define COOK_SCENE_H

#include "types.h"

#define COOK_SCENE_TABLES(TABLE)

#endif
