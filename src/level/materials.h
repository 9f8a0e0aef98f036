// The level's materials, samplers and textures.
#pragma once

#include "level/build.h"

// Finds and cooks the images of every material that a draw uses. Fills those three tables, `texture_chunks` and each
// asset's `materials`, and adds the images to `inputs`.
void materials_cook(Build *build);

// Adds the draws of one of the asset's meshes to the level's, and returns where they are. Neighbours whose materials
// came out the same become one.
CookRange materials_add_draws(Build *build, const Asset *asset, CookRange draws);
