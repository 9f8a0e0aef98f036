// The overlay's lines. They ignore depth, since what culling keeps behind a wall is what one wants to see.
#include "preview/canvas.h"
#include "preview/clipping.h"

#include <string.h>

static bool clip_line(ClipVertex ends[2]) {
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        const bool inside[2] = {clip_distance(&ends[0], plane, 1) >= 0, clip_distance(&ends[1], plane, 1) >= 0};
        if (!inside[0] && !inside[1]) {
            return false;
        }
        if (inside[0] != inside[1]) {
            ends[inside[0]] = clip_crossing(&ends[inside[1]], &ends[inside[0]], plane, 1);
        }
    }
    return true;
}

// One pixel in each column that the line crosses the middle of, or in each row when it is steep.
static void draw_line(const Shot *shot, const ClipVertex ends[2], uint32_t colour) {
    const double size[2] = {shot->width, shot->height};
    double at[2][2];
    for (int i = 0; i < 2; i++) {
        at[i][0] = (1 + ends[i].x / ends[i].w) * size[0] / 2;
        at[i][1] = (1 - ends[i].y / ends[i].w) * size[1] / 2;
    }
    const int along = fabs(at[1][1] - at[0][1]) > fabs(at[1][0] - at[0][0]);
    const double slope = (at[1][!along] - at[0][!along]) / (at[1][along] - at[0][along]);
    if (!isfinite(slope)) {
        return;
    }
    const long first = lrint(fmax(fmin(at[0][along], at[1][along]), 0));
    const long end = lrint(fmin(fmax(at[0][along], at[1][along]), size[along]));
    for (long step = first; step < end; step++) {
        const double beside = at[0][!along] + ((double)step + 0.5 - at[0][along]) * slope;
        if (beside >= 0 && beside < size[!along]) {
            const size_t x = along ? (size_t)beside : (size_t)step;
            const size_t y = along ? (size_t)step : (size_t)beside;
            memcpy(shot->rgba + (y * shot->width + x) * 4, &colour, sizeof colour);
        }
    }
}

void overlay_draw(const Canvas *canvas, Arena *arena) {
    const CookFrame *frame = &canvas->shot->frame;
    const size_t count = cook_overlay_lines(canvas->preview->world, frame, NULL, 0);
    CookLineEnd *lines = ARENA_ARRAY(arena, CookLineEnd, count);
    cook_overlay_lines(canvas->preview->world, frame, lines, count);
    for (size_t i = 0; i < count; i += 2) {
        ClipVertex ends[2] = {clip_vertex(&canvas->projection, vec3_sub(lines[i].position, frame->camera.eye)),
                              clip_vertex(&canvas->projection, vec3_sub(lines[i + 1].position, frame->camera.eye))};
        if (clip_line(ends)) {
            draw_line(canvas->shot, ends, lines[i].colour);
        }
    }
}
