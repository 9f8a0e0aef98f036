// From an image of any size to the mips of a texture, as RGBA8.
#pragma once

#include "cook/material.h"
#include "texture/filter.h"

typedef struct MipPlan {
    Filter filter;
    bool normals; // every level is brought to unit length
    bool cut_out; // every level draws the share `coverage` of its texels
    double coverage;
} MipPlan;

// Fills one image for each of the record's mips, in the worker's scratch. The first may be `image` itself, changed.
void mips_build(Image *mips, const CookTexture *record, Image image, const MipPlan *plan, Worker *worker);
