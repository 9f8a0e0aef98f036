#include "runtime/window.h"

#include "runtime/places.h"

// Covers a rasteriser's snapping of vertices, and the rounding of a projection.
#define PADDING 1e-4F

static Window padded(Window window) {
    return (Window){
        window.left - PADDING * (1 + fabsf(window.left)),
        window.right + PADDING * (1 + fabsf(window.right)),
        window.bottom - PADDING * (1 + fabsf(window.bottom)),
        window.top + PADDING * (1 + fabsf(window.top)),
        window.nearest,
    };
}

Window cook_window_whole(const Lens *lens) {
    const CameraFrame *frame = &lens->frame;
    return padded((Window){-frame->half_width, frame->half_width, -frame->half_height, frame->half_height, 0});
}

static CookVec3 in_view(const CameraFrame *frame, CookVec3 v) {
    return (CookVec3){vec3_dot(v, frame->right), vec3_dot(v, frame->up), vec3_dot(v, frame->forward)};
}

static void take_in(Window *window, CookVec3 point) {
    const float x = point.x / point.z;
    const float y = point.y / point.z;
    *window = (Window){min_float(window->left, x), max_float(window->right, x), min_float(window->bottom, y),
                       max_float(window->top, y), min_float(window->nearest, point.z)};
}

// The rectangle around the part of a box that is past the near plane. It is inside out when there is no such part.
static Window project(const Lens *lens, CookBox box) {
    box = (CookBox){vec3_sub(vec3_sub(box.min, lens->eye), lens->spread),
                    vec3_add(vec3_sub(box.max, lens->eye), lens->spread)};
    const float near_plane = lens->near_plane;
    Window window = {FLT_MAX, -FLT_MAX, FLT_MAX, -FLT_MAX, FLT_MAX};
    CookVec3 corners[8];
    unsigned behind = 0;
    for (unsigned i = 0; i < 8; i++) {
        corners[i] = in_view(&lens->frame, box_corner(box, i));
        if (corners[i].z < near_plane) {
            behind |= 1U << i;
        } else {
            take_in(&window, corners[i]);
        }
    }
    for (unsigned i = 0; i < 8 && behind; i++) {
        for (unsigned axis = 1; axis < 8 && (behind >> i & 1); axis *= 2) {
            if (!(behind >> (i ^ axis) & 1)) {
                const CookVec3 from = corners[i];
                const CookVec3 to = corners[i ^ axis];
                const CookVec3 cut = vec3_lerp(from, to, (near_plane - from.z) / (to.z - from.z));
                take_in(&window, (CookVec3){cut.x, cut.y, near_plane});
            }
        }
    }
    return window;
}

bool cook_window_through(Window *window, const Lens *lens, CookBox box) {
    const Window other = padded(project(lens, box));
    *window = (Window){max_float(window->left, other.left), min_float(window->right, other.right),
                       max_float(window->bottom, other.bottom), min_float(window->top, other.top),
                       max_float(window->nearest, other.nearest)};
    return window->left <= window->right && window->bottom <= window->top && window->nearest <= lens->far_plane;
}

bool cook_window_join(Window *window, Window other) {
    const bool grows = other.left < window->left || other.right > window->right || other.bottom < window->bottom ||
                       other.top > window->top || other.nearest < window->nearest;
    *window = (Window){min_float(window->left, other.left), max_float(window->right, other.right),
                       min_float(window->bottom, other.bottom), max_float(window->top, other.top),
                       min_float(window->nearest, other.nearest)};
    return grows;
}

Pyramid cook_pyramid(const Lens *lens, Window window) {
    const CameraFrame *frame = &lens->frame;
    Pyramid pyramid = {.nearest = window.nearest};
    pyramid.normals[0] = vec3_sub(frame->right, vec3_scale(frame->forward, window.left));
    pyramid.normals[1] = vec3_sub(vec3_scale(frame->forward, window.right), frame->right);
    pyramid.normals[2] = vec3_sub(frame->up, vec3_scale(frame->forward, window.bottom));
    pyramid.normals[3] = vec3_sub(vec3_scale(frame->forward, window.top), frame->up);
    for (int i = 0; i < 4; i++) {
        pyramid.lengths[i] = vec3_length(pyramid.normals[i]);
    }
    return pyramid;
}

// For the points within `radius` of a box.
static bool shows(const Pyramid *pyramid, const Lens *lens, CookVec3 middle, CookVec3 half, float radius) {
    middle = vec3_sub(middle, lens->eye);
    half = vec3_add(half, lens->spread);
    for (int i = 0; i < 4; i++) {
        const CookVec3 normal = pyramid->normals[i];
        if (vec3_dot(middle, normal) + reach_along(half, normal) + radius * pyramid->lengths[i] < 0) {
            return false;
        }
    }
    const float depth = vec3_dot(middle, lens->frame.forward);
    const float reach = reach_along(half, lens->frame.forward) + radius;
    return depth + reach >= pyramid->nearest && depth - reach <= lens->far_plane;
}

bool cook_pyramid_shows_box(const Pyramid *pyramid, const Lens *lens, CookBox box) {
    return shows(pyramid, lens, box_middle(box), box_half(box), 0);
}

bool cook_pyramid_shows(const Pyramid *pyramid, const Lens *lens, const CookVolume *volume) {
    return shows(pyramid, lens, volume->sphere.centre, (CookVec3){0, 0, 0}, volume->sphere.radius) &&
           cook_pyramid_shows_box(pyramid, lens, volume->box);
}
