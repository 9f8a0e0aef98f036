// Completes a node's animation, so that its tracks alone give its local matrix, and puts it in the level's axes.
#pragma once

#include "level/build.h"

// Whether any of the node's tracks holds more than one value.
bool tracks_change(const AseScene *scene, const AseNode *node);

// Adds the node's animation to the tables and returns its index. Parts of `local`, which is invertible and in the
// level's axes, stand in for the tracks that the file leaves out.
uint32_t tracks_add(Build *build, const AseScene *scene, const AseNode *node, const CookMatrix *local);
