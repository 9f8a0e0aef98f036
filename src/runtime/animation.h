// The value of an animation at a time. The cooker bounds motion with the same code that plays it.
#pragma once

#include "runtime/transform.h"

// A local matrix in its parts.
typedef struct Frame {
    CookMatrix stretch;  // symmetric
    Quaternion rotation; // a little short of unit length between keys
    CookVec3 position;
} Frame;

Frame cook_animation_frame(const CookKey *keys, const CookAnimation *animation, float seconds);
CookMatrix cook_frame_matrix(const Frame *frame);
