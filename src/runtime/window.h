// Rectangles of the picture, and the parts of space that show in them.
#pragma once

#include "runtime/camera.h"

// Where rays start, and which way is forward.
typedef struct Lens {
    CookVec3 eye;
    CookVec3 spread; // rays start anywhere within this of `eye` along each axis; it covers rounding too
    CameraFrame frame;
    float near_plane, far_plane;
} Lens;

// The rays whose x / z and y / z in view space lie in a rectangle, from the depth `nearest` on.
typedef struct Window {
    float left, right, bottom, top;
    float nearest;
} Window;

// What a window shows, as planes that face inwards, around the lens's eye.
typedef struct Pyramid {
    float x[4], y[4], z[4], lengths[4]; // of the normals, laid out so that a compiler tests all four at once
    float nearest;
} Pyramid;

Window cook_window_whole(const Lens *lens);

// Narrows a window to the rays that pass through a box. Returns false when none does.
bool cook_window_through(Window *window, const Lens *lens, CookBox box);

static inline bool window_holds(const Window *window, const Window *other) {
    // With no branch for a processor to guess.
    return (other->left >= window->left) & (other->right <= window->right) & (other->bottom >= window->bottom) &
           (other->top <= window->top) & (other->nearest >= window->nearest);
}

// Grows a window to hold another. Returns whether it grew.
bool cook_window_join(Window *window, Window other);

Pyramid cook_pyramid(const Lens *lens, Window window);

// The thin fan of a window's rays that pass through a crack. Returns false when there are none, or when the crack is
// too far off to be any wider than those that a rasteriser makes by itself.
bool cook_pyramid_through_crack(Pyramid *fan, const Lens *lens, Window window, const CookCrack *crack);

// Each may say yes when the answer is no, but never the reverse.
bool cook_pyramid_shows_box(const Pyramid *pyramid, const Lens *lens, CookBox box);
bool cook_pyramid_shows(const Pyramid *pyramid, const Lens *lens, const CookVolume *volume);
