#include "runtime/window.h"

#include "runtime/places.h"

// Covers a rasteriser's snapping of vertices, and the rounding of a projection.
#define PADDING 1e-4F

// As a share of the picture's height. It is the 1/256 of a pixel that a rasteriser snaps vertices to, at 1,024 lines.
#define THINNEST_CRACK (1.0F / 262144)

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
    const bool grows = !window_holds(window, &other);
    *window = (Window){min_float(window->left, other.left), max_float(window->right, other.right),
                       min_float(window->bottom, other.bottom), max_float(window->top, other.top),
                       min_float(window->nearest, other.nearest)};
    return grows;
}

// Each side is the rays with x * (x / z) + y * (y / z) + z >= 0.
static Pyramid pyramid_of_sides(const Lens *lens, const CookVec3 sides[4], float nearest) {
    const CookMatrix to_world = {lens->frame.right, lens->frame.up, lens->frame.forward, {0, 0, 0}};
    Pyramid pyramid = {.nearest = nearest};
    for (int i = 0; i < 4; i++) {
        const CookVec3 normal = matrix_vector(&to_world, sides[i]);
        pyramid.x[i] = normal.x;
        pyramid.y[i] = normal.y;
        pyramid.z[i] = normal.z;
        pyramid.lengths[i] = vec3_length(normal);
    }
    return pyramid;
}

static void sides_of(Window window, CookVec3 sides[4]) {
    sides[0] = (CookVec3){1, 0, -window.left};
    sides[1] = (CookVec3){-1, 0, window.right};
    sides[2] = (CookVec3){0, 1, -window.bottom};
    sides[3] = (CookVec3){0, -1, window.top};
}

Pyramid cook_pyramid(const Lens *lens, Window window) {
    CookVec3 sides[4];
    sides_of(window, sides);
    return pyramid_of_sides(lens, sides, window.nearest);
}

// Keeps the part of a line with dot(normal, point) >= least. Returns false when there is none.
static bool clip_line(CookVec3 ends[2], CookVec3 normal, float least) {
    const float heights[2] = {vec3_dot(normal, ends[0]) - least, vec3_dot(normal, ends[1]) - least};
    if ((heights[0] < 0) != (heights[1] < 0)) {
        ends[heights[1] < 0] = vec3_lerp(ends[0], ends[1], heights[0] / (heights[0] - heights[1]));
    }
    return heights[0] >= 0 || heights[1] >= 0;
}

// The rays that pass within `radius` of a line in view space, which is all in front of the eye.
static Pyramid fan_around(const Lens *lens, const CookVec3 ends[2], float radius) {
    const CookVec3 from = vec3_scale(ends[0], 1 / ends[0].z);
    const CookVec3 to = vec3_scale(ends[1], 1 / ends[1].z);
    const float nearest = min_float(ends[0].z, ends[1].z);
    const float margin = (radius / nearest + PADDING) * 2 * max_float(vec3_length(from), vec3_length(to));
    const CookVec3 line = {to.x - from.x, to.y - from.y, 0};
    const CookVec3 along = vec3_length(line) > 1e-9F ? vec3_normalise(line) : (CookVec3){1, 0, 0};
    const CookVec3 across = {-along.y, along.x, 0};
    const CookVec3 sides[4] = {
        {along.x, along.y, margin - vec3_dot(along, from)},
        {-along.x, -along.y, margin + vec3_dot(along, to)},
        {across.x, across.y, margin - vec3_dot(across, from)},
        {-across.x, -across.y, margin + vec3_dot(across, from)},
    };
    return pyramid_of_sides(lens, sides, nearest - radius);
}

bool cook_pyramid_through_crack(Pyramid *fan, const Lens *lens, Window window, const CookCrack *crack) {
    const CookVec3 offsets[2] = {vec3_sub(crack->ends[0], lens->eye), vec3_sub(crack->ends[1], lens->eye)};
    CookVec3 ends[2] = {in_view(&lens->frame, offsets[0]), in_view(&lens->frame, offsets[1])};
    const float farthest = crack->width / (THINNEST_CRACK * 2 * lens->frame.half_height);
    const float radius = crack->width + lens->spread.x;
    bool shows =
        clip_line(ends, (CookVec3){0, 0, -1}, -farthest) && clip_line(ends, (CookVec3){0, 0, 1}, lens->near_plane / 2);
    CookVec3 sides[4];
    sides_of(window, sides);
    for (int i = 0; i < 4 && shows; i++) {
        shows = clip_line(ends, sides[i], -radius * (1 + fabsf(sides[i].z)));
    }
    if (!shows) {
        return false;
    }
    // A ray may climb the width of a slit in its depth, and no more.
    const float distance = max_float(vec3_length(ends[0]), vec3_length(ends[1]));
    const float height = fabsf(vec3_dot(crack->normal, offsets[0])) - 2 * radius;
    if (height * crack->depth > 2 * crack->width * distance) {
        return false;
    }
    *fan = fan_around(lens, ends, radius);
    return true;
}

// For the points within `radius` of a box.
static inline bool shows(const Pyramid *pyramid, const Lens *lens, CookVec3 middle, CookVec3 half, float radius) {
    middle = vec3_sub(middle, lens->eye);
    half = vec3_add(half, lens->spread);
    float heights[4];
    for (int i = 0; i < 4; i++) {
        const CookVec3 normal = {pyramid->x[i], pyramid->y[i], pyramid->z[i]};
        heights[i] = vec3_dot(middle, normal) + reach_along(half, normal) + radius * pyramid->lengths[i];
    }
    if (min_float(min_float(heights[0], heights[2]), min_float(heights[1], heights[3])) < 0) {
        return false;
    }
    const float depth = vec3_dot(middle, lens->frame.forward);
    const float reach = reach_along(half, lens->frame.forward) + radius;
    return depth + reach >= pyramid->nearest && depth - reach <= lens->far_plane;
}

bool cook_pyramid_shows_box(const Pyramid *pyramid, const Lens *lens, CookBox box) {
    return shows(pyramid, lens, box_middle(box), box_half(box), 0);
}

bool cook_pyramid_shows(const Pyramid *pyramid, const Lens *lens, const CookVolume *volume) {
    return cook_pyramid_shows_box(pyramid, lens, volume->box) &&
           shows(pyramid, lens, volume->sphere.centre, (CookVec3){0, 0, 0}, volume->sphere.radius);
}
