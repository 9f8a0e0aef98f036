// Cameras and their matrices.
#include "runtime/camera.h"

#include "base/angle.h"
#include "base/vector.h"

CookCamera cook_camera(const CookWorld *world, CookVec3 eye, CookVec3 look) {
    float radii = 0;
    const uint32_t sampled = min_u32(world->room_count, 16);
    for (uint32_t room = 0; room < sampled; room++) {
        radii += world->rooms[room].bounds.minimal.radius / (float)sampled;
    }
    return (CookCamera){
        .eye = eye,
        .forward = vec3_sub(look, eye),
        .up = axes_up(world->summary->axes),
        .field_of_view = 60,
        .aspect = 16.0F / 9.0F,
        .near_plane = radii > 0 ? radii / 1024 : 1,
    };
}

// Scaled first, so that no length is too small or too large to square.
static CookVec3 unit(CookVec3 v) {
    const float largest = max_float(fabsf(v.x), max_float(fabsf(v.y), fabsf(v.z)));
    return largest > 0 ? vec3_normalise((CookVec3){v.x / largest, v.y / largest, v.z / largest}) : v;
}

CameraFrame cook_camera_frame(const CookCamera *camera, CookAxes axes) {
    const CookVec3 north = axes_from_source(axes, (CookVec3){0, 1, 0});
    const CookVec3 forward = vec3_equal(camera->forward, (CookVec3){0, 0, 0}) ? north : unit(camera->forward);

    // A camera that looks along its own up gets the next that will do, so a plan view has north at the top.
    const CookVec3 ups[] = {unit(camera->up), axes_up(axes), north};
    CookVec3 right = {0, 0, 0};
    for (size_t i = 0; i < sizeof ups / sizeof ups[0] && vec3_dot(right, right) < 1e-10F; i++) {
        right = vec3_cross(forward, ups[i]);
    }
    right = vec3_normalise(right);

    const SineCosine half = sine_cosine_of_degrees(camera->field_of_view / 2);
    const float half_height = (float)(half.sine / half.cosine);
    return (CameraFrame){
        .right = vec3_scale(right, axes == COOK_AXES_D3D ? -1.0F : 1.0F),
        .up = vec3_cross(right, forward),
        .forward = forward,
        .half_width = half_height * camera->aspect,
        .half_height = half_height,
    };
}

CookMatrix cook_view_matrix(const CookCamera *camera, CookAxes axes) {
    const CameraFrame frame = cook_camera_frame(camera, axes);
    CookMatrix view = {
        .x = {frame.right.x, frame.up.x, frame.forward.x},
        .y = {frame.right.y, frame.up.y, frame.forward.y},
        .z = {frame.right.z, frame.up.z, frame.forward.z},
    };
    view.origin = vec3_scale(matrix_vector(&view, camera->eye), -1);
    return view;
}

CookProjection cook_projection(const CookCamera *camera, CookDepthRange range) {
    const CameraFrame frame = cook_camera_frame(camera, COOK_AXES_SOURCE);
    const float at_near = range == COOK_DEPTH_ZERO_TO_ONE ? 0.0F : range == COOK_DEPTH_ONE_TO_ZERO ? 1.0F : -1.0F;
    const float at_far = range == COOK_DEPTH_ONE_TO_ZERO ? 0.0F : 1.0F;

    // Depth is at_infinity + slope / z.
    const float near_over_far = camera->far_plane > 0 ? camera->near_plane / camera->far_plane : 0;
    const float slope = (at_near - at_far) * camera->near_plane / (1 - near_over_far);
    const float at_infinity = (at_far - at_near * near_over_far) / (1 - near_over_far);
    return (CookProjection){{
        {1 / frame.half_width, 0, 0, 0},
        {0, 1 / frame.half_height, 0, 0},
        {0, 0, at_infinity, 1},
        {0, 0, slope, 0},
    }};
}

CookProjection cook_view_projection(const CookCamera *camera, CookAxes axes, CookDepthRange range) {
    const CookMatrix view = cook_view_matrix(camera, axes);
    const CookProjection projection = cook_projection(camera, range);
    const CookVec3 rows[4] = {view.x, view.y, view.z, view.origin};
    CookProjection both;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            both.m[row][column] = rows[row].x * projection.m[0][column] + rows[row].y * projection.m[1][column] +
                                  rows[row].z * projection.m[2][column] + (row == 3 ? projection.m[3][column] : 0);
        }
    }
    return both;
}
