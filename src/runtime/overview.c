// The camera that frames a level or a room.
#include "cook/drawing.h"

#include "base/vector.h"
#include "runtime/camera.h"

#define DEFAULT_FIELD_OF_VIEW 28.0F
#define SHARE_OF_PICTURE 0.96F

// How far the points reach past two opposite sides of a view whose eye is at the origin.
typedef struct Reach {
    float low, high;
} Reach;

static void reach_for(Reach *reach, float beside, float ahead, float slope) {
    reach->low = max_float(reach->low, -beside - slope * ahead);
    reach->high = max_float(reach->high, beside - slope * ahead);
}

CookCamera cook_overview(const CookWorld *world, uint32_t room, float aspect, float field_of_view) {
    const CookAxes axes = world->summary->axes;
    const CookBounds *bounds = room == COOK_NONE ? &world->summary->bounds : &world->rooms[room].bounds;
    const CookRange objects = room == COOK_NONE ? (CookRange){0, world->object_count} : world->rooms[room].objects;
    const CookVec3 middle = box_middle(bounds->box);
    CookCamera camera = cook_camera(world, middle, middle);
    camera.forward = axes_from_source(axes, (CookVec3){-0.2F, 0.6F, -0.8F});
    camera.aspect = aspect;
    camera.field_of_view = field_of_view > 0 ? field_of_view : DEFAULT_FIELD_OF_VIEW;
    if (!objects.count) {
        return camera;
    }

    const CameraFrame frame = cook_camera_frame(&camera, axes);
    const float slopes[2] = {frame.half_width * SHARE_OF_PICTURE, frame.half_height * SHARE_OF_PICTURE};
    Reach across = {-FLT_MAX, -FLT_MAX};
    Reach up = across;
    float nearest = FLT_MAX;
    for (uint32_t i = objects.first; i < objects.first + objects.count; i++) {
        for (unsigned corner = 0; corner < 8; corner++) {
            const CookVec3 point = vec3_sub(box_corner(world->objects[i].volume.box, corner), middle);
            const float ahead = vec3_dot(point, frame.forward);
            reach_for(&across, vec3_dot(point, frame.right), ahead, slopes[0]);
            reach_for(&up, vec3_dot(point, frame.up), ahead, slopes[1]);
            nearest = min_float(nearest, ahead);
        }
    }
    // Backs away until both pairs of sides clear every point, and slides so that each pair clears them evenly.
    float back = max_float((across.low + across.high) / (2 * slopes[0]), (up.low + up.high) / (2 * slopes[1]));
    back = max_float(back, bounds->minimal.radius / 16 - nearest);
    camera.eye = vec3_add(camera.eye, vec3_scale(frame.right, (across.high - across.low) / 2));
    camera.eye = vec3_add(camera.eye, vec3_scale(frame.up, (up.high - up.low) / 2));
    camera.eye = vec3_sub(camera.eye, vec3_scale(frame.forward, back));
    camera.near_plane = min_float(camera.near_plane, (back + nearest) / 2);
    return camera;
}
