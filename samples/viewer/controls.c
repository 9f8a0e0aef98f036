// The keyboard and the mouse.
#include "viewer.h"

#include <math.h>
#include <string.h>
#include <windowsx.h>

#define RADIANS_A_PIXEL 0.004F
#define RADIANS_A_SECOND 1.6F
#define STEEPEST_PITCH 1.55F

static CookVec3 moved(CookVec3 from, CookVec3 direction, float distance) {
    return (CookVec3){from.x + direction.x * distance, from.y + direction.y * distance,
                      from.z + direction.z * distance};
}

// The camera's right, up and forward in the level: the rows of its view matrix.
static CookMatrix camera_axes(const Viewer *viewer) {
    const CookMatrix view = cook_view_matrix(&viewer->camera, viewer->scene.world->summary->axes);
    return (CookMatrix){
        .x = {view.x.x, view.y.x, view.z.x}, .y = {view.x.y, view.y.y, view.z.y}, .z = {view.x.z, view.y.z, view.z.z}};
}

static void turn(Viewer *viewer, float right, float up) {
    const CookMatrix axes = camera_axes(viewer);
    const CookVec3 vertical = viewer->camera.up;
    const float pitch =
        asinf(fmaxf(-1, fminf(1, axes.z.x * vertical.x + axes.z.y * vertical.y + axes.z.z * vertical.z)));
    const float new_pitch = fmaxf(-STEEPEST_PITCH, fminf(STEEPEST_PITCH, pitch + up));
    const CookVec3 level_ahead = moved(moved((CookVec3){0, 0, 0}, axes.z, cosf(pitch)), axes.y, -sinf(pitch));
    CookVec3 forward = moved((CookVec3){0, 0, 0}, vertical, sinf(new_pitch));
    forward = moved(forward, level_ahead, cosf(new_pitch) * cosf(right));
    viewer->camera.forward = moved(forward, axes.x, cosf(new_pitch) * sinf(right));
}

static void step_depth(CookQuery *query, bool deeper) {
    const uint32_t depth = cook_query_depth(query);
    cook_query_set_cull(query, COOK_CULL_DEPTH);
    cook_query_set_depth(query, deeper ? depth + 1 : depth > 1 ? depth - 1 : 1);
}

static void press(Viewer *viewer, WPARAM key) {
    CookQuery *query = viewer->scene.query;
    viewer->frozen ^= key == 'F';
    viewer->overlay ^= key == 'B';
    viewer->paused ^= key == 'P';
    if (key == 'C') {
        cook_query_set_cull(query, (cook_query_cull(query) + 1) % (COOK_CULL_NONE + 1));
    } else if (key == VK_OEM_PLUS || key == VK_ADD || key == VK_OEM_MINUS || key == VK_SUBTRACT) {
        step_depth(query, key == VK_OEM_PLUS || key == VK_ADD);
    } else if (key == VK_HOME) {
        viewer->camera =
            cook_overview(viewer->scene.world, COOK_NONE, viewer->camera.aspect, viewer->camera.field_of_view);
    } else if (key == VK_ESCAPE) {
        PostQuitMessage(0);
    }
}

bool controls_handle(Viewer *viewer, UINT message, WPARAM word, LPARAM detail) {
    const POINT cursor = {GET_X_LPARAM(detail), GET_Y_LPARAM(detail)};
    switch (message) {
    case WM_KEYDOWN:
    case WM_KEYUP:
        if (message == WM_KEYDOWN && !viewer->held[word & 255]) {
            press(viewer, word);
        }
        viewer->held[word & 255] = message == WM_KEYDOWN;
        return true;
    case WM_KILLFOCUS:
        memset(viewer->held, 0, sizeof viewer->held);
        return true;
    case WM_MOUSEMOVE:
        if (word & (MK_LBUTTON | MK_RBUTTON)) {
            turn(viewer, (float)(cursor.x - viewer->cursor.x) * RADIANS_A_PIXEL,
                 (float)(viewer->cursor.y - cursor.y) * RADIANS_A_PIXEL);
        }
        viewer->cursor = cursor;
        return true;
    case WM_MOUSEWHEEL:
        viewer->speed *= powf(1.25F, (float)GET_WHEEL_DELTA_WPARAM(word) / WHEEL_DELTA);
        return true;
    default:
        return false;
    }
}

void controls_advance(Viewer *viewer, float seconds) {
    const bool *held = viewer->held;
    const int right = held[VK_RIGHT] - held[VK_LEFT];
    const int up = held[VK_UP] - held[VK_DOWN];
    if (right || up) {
        turn(viewer, (float)right * RADIANS_A_SECOND * seconds, (float)up * RADIANS_A_SECOND * seconds);
    }
    const CookMatrix axes = camera_axes(viewer);
    const float step = viewer->speed * seconds * (held[VK_SHIFT] ? 4.0F : 1.0F);
    CookCamera *camera = &viewer->camera;
    camera->eye = moved(camera->eye, axes.z, (float)(held['W'] - held['S']) * step);
    camera->eye = moved(camera->eye, axes.x, (float)(held['D'] - held['A']) * step);
    camera->eye = moved(camera->eye, camera->up, (float)(held['E'] - held['Q']) * step);
    viewer->seconds += viewer->paused ? 0 : seconds;
}
