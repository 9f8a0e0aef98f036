// Normal maps: X in red, Y in green, pointing down the image, and Z in blue, each as (component + 1) / 2.
#pragma once

#include "base/jobs.h"
#include "source/image.h"

typedef enum BumpKind {
    BUMP_HEIGHT, // anything that is not a normal map: brighter is higher
    BUMP_XYZ,
    BUMP_XY,         // blue is 0
    BUMP_X_IN_ALPHA, // as tools lay out a normal map for BC3
} BumpKind;

// Judges by a few thousand texels. Unless `may_be_height`, it answers with the likeliest of the other kinds.
BumpKind bump_kind(Image image, bool may_be_height);

// Fills `normals`, which is as large as `heights`. White stands `relief` texels above black.
void normals_from_heights(Image normals, Image heights, float relief, const bool wraps[2], Worker *worker);

// Brings any other kind to the usual layout, opaque.
void normals_arrange(Image image, BumpKind kind, bool green_up);

// Gives each texel unit length.
void normals_renormalise(Image image, Worker *worker);
