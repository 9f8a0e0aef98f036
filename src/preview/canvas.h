// One picture on its way through the rasteriser. triangles.c projects the draw calls and sorts what is left of
// them into tiles; then tile_kernel.h draws each tile on its own, in memory that stays in the processor's cache.
#pragma once

#include "preview/preview.h"
#include "preview/texels.h"
#include "texture/srgb.h"

enum {
    TILE_SIZE = 64,
    SUBPIXEL_BITS = 8, // as D3D11 snaps vertices
    SUBPIXELS = 1 << SUBPIXEL_BITS,
};

struct Preview {
    const CookLevel *level;
    const CookWorld *world;
    Arena *arena;
    Job *draw_tile;
    const CookGeometryData **geometries; // NULL unless it was asked for
    TexelTexture **textures;
    SrgbTables srgb;
    uint16_t srgb_curve[256];
};

// Inclusive.
typedef struct PixelBox {
    int16_t left, top, right, bottom;
} PixelBox;

typedef struct ScreenVertex {
    int32_t x, y; // in subpixels from the top left
    float depth;  // 1 at the near plane, and 0 at the far
    float inverse_w;
    float s, t; // how far it is towards the second and third corners of the mesh's triangle, before any clipping
} ScreenVertex;

// Clockwise on the screen, and within 2^23 subpixels across.
typedef struct Triangle {
    ScreenVertex vertices[3];
    PixelBox box; // the pixels whose centres it may hold
    uint32_t call;
    uint32_t corner; // its first, among the mesh's indices
} Triangle;

typedef struct Canvas {
    const Preview *preview;
    const Shot *shot;
    CookLighting lighting;
    CookProjection projection; // of positions relative to the eye
    const CookDrawCall *calls;
    size_t call_count;
    uint32_t tiles_across, tile_count;
    // Tile N draws tile_triangles[tile_starts[N]] up to tile_triangles[tile_starts[N + 1]], in the order of the calls.
    const size_t *tile_starts;
    const Triangle **tile_triangles;
} Canvas;

// Fills in the tiles' lists. `arena` is shared.
void triangles_sort_into_tiles(Canvas *canvas, Worker *worker, Arena *arena);

// The context is a Canvas. Both draw the same pixels.
Job tile_draw_baseline, tile_draw_avx2;

// Draws cook_overlay_lines over the finished picture.
void overlay_draw(const Canvas *canvas, Arena *arena);
