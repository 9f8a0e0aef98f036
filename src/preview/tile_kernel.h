// Draws one tile, a block of LANES pixels at a time. Opaque triangles first settle which of them is nearest at each
// pixel, so that only that one is shaded. Edge functions are exact, after Pineda, "A parallel algorithm for polygon
// rasterization", 1988.
#pragma once

#include "base/vector.h"
#include "preview/shade_kernel.h"

enum {
    BLOCK_WIDTH = LANES / 2, // and two high
    BLOCKS_ACROSS = TILE_SIZE / BLOCK_WIDTH,
    TILE_BLOCKS = TILE_SIZE * TILE_SIZE / LANES,
    NO_TRIANGLE = -1,
};

// Shuffle indices that take a block from quad by quad to row by row.
#if LANES == 4
#define ROW_BY_ROW 0, 1, 2, 3
#else
#define ROW_BY_ROW 0, 1, 4, 5, 2, 3, 6, 7
#endif

typedef struct Tile {
    Floats depth[TILE_BLOCKS];
    Ints nearest[TILE_BLOCKS]; // indices into `triangles`
    Floats colour[TILE_BLOCKS][3];
    const Canvas *canvas;
    const Triangle *const *triangles;
    int32_t left, top;
    int32_t width, height; // of the part that is in the picture
} Tile;

typedef enum Pass {
    PASS_DEPTH,
    PASS_OPAQUE,
    PASS_CUT_OUT,
    PASS_BLENDED,
} Pass;

// A value across the screen, by a pixel's place in the tile.
typedef struct Plane {
    float origin, per_x, per_y;
} Plane;

// Not negative at the pixels on the triangle's side.
typedef struct Edge {
    int32_t origin, per_x, per_y;
} Edge;

KERNEL Ints lane_x(void) {
    const Ints quad_start = {EACH_QUAD(0, 0, 0, 0)};
    return quad_start / 2 + ((Ints){EACH_QUAD(0, 1, 2, 3)} & 1);
}

KERNEL Ints lane_y(void) {
    return (Ints){EACH_QUAD(0, 0, 1, 1)} & 1;
}

KERNEL int block_at(int32_t x, int32_t y) {
    return (int)((uint32_t)y / 2 * BLOCKS_ACROSS + (uint32_t)x / BLOCK_WIDTH);
}

// Returns false when the edge leaves the whole tile outside.
KERNEL bool find_edge(Edge *edge, const Tile *tile, const ScreenVertex *from, const ScreenVertex *to) {
    const int32_t per_x = from->y - to->y;
    const int32_t per_y = to->x - from->x;
    const bool is_top_or_left = per_x > 0 || (per_x == 0 && per_y > 0);
    const int64_t at_first_pixel = (int64_t)per_x * (tile->left * SUBPIXELS + SUBPIXELS / 2 - from->x) +
                                   (int64_t)per_y * (tile->top * SUBPIXELS + SUBPIXELS / 2 - from->y);
    // Pixels are whole steps apart, so dropping the subpixel bits keeps every sign, and the rest fits 32 bits.
    const int64_t origin = (at_first_pixel - !is_top_or_left) >> SUBPIXEL_BITS;
    const int32_t most_gained = ((per_x > 0 ? per_x : 0) + (per_y > 0 ? per_y : 0)) * (TILE_SIZE - 1);
    *edge = (Edge){(int32_t)(origin < 1 << 30 ? origin : 1 << 30), per_x, per_y};
    return origin + most_gained >= 0;
}

// The planes of the weights of a triangle's second and third vertices.
typedef struct Weights {
    double origin[2], per_x[2], per_y[2];
} Weights;

KERNEL Weights find_weights(const Tile *tile, const ScreenVertex v[3]) {
    const double x[2] = {v[1].x - v[0].x, v[2].x - v[0].x};
    const double y[2] = {v[1].y - v[0].y, v[2].y - v[0].y};
    const double scale = SUBPIXELS / (x[0] * y[1] - x[1] * y[0]);
    Weights weights = {.per_x = {y[1] * scale, -y[0] * scale}, .per_y = {-x[1] * scale, x[0] * scale}};
    UNROLLED for (int i = 0; i < 2; i++) {
        weights.origin[i] = weights.per_x[i] * (tile->left + 0.5 - (double)v[0].x / SUBPIXELS) +
                            weights.per_y[i] * (tile->top + 0.5 - (double)v[0].y / SUBPIXELS);
    }
    return weights;
}

KERNEL Plane find_plane(const Weights *weights, double a, double b, double c) {
    return (Plane){(float)(a + (b - a) * weights->origin[0] + (c - a) * weights->origin[1]),
                   (float)((b - a) * weights->per_x[0] + (c - a) * weights->per_x[1]),
                   (float)((b - a) * weights->per_y[0] + (c - a) * weights->per_y[1])};
}

KERNEL Floats plane_at(Plane plane, Floats x, Floats y) {
    return plane.origin + plane.per_y * y + plane.per_x * x;
}

// Made only once a triangle turns out to show.
typedef struct Shading {
    Plane inverse_w, s, t; // s and t are divided by w, which makes them linear on the screen
    Surface surface;
} Shading;

TARGET static void prepare_shading(Shading *shading, const Tile *tile, const Triangle *triangle) {
    const ScreenVertex *v = triangle->vertices;
    const Weights weights = find_weights(tile, v);
    const double w[3] = {v[0].inverse_w, v[1].inverse_w, v[2].inverse_w};
    shading->inverse_w = find_plane(&weights, w[0], w[1], w[2]);
    shading->s = find_plane(&weights, v[0].s * w[0], v[1].s * w[1], v[2].s * w[2]);
    shading->t = find_plane(&weights, v[0].t * w[0], v[1].t * w[1], v[2].t * w[2]);
    surface_prepare(&shading->surface, tile->canvas, triangle);
}

// Returns the pixels that were not cut out.
KERNEL Ints shade_block(Tile *tile, int block, const Shading *shading, Floats x, Floats y, Ints wanted, Pass pass) {
    const Floats w = 1 / plane_at(shading->inverse_w, x, y);
    Spots spots = {plane_at(shading->s, x, y) * w, plane_at(shading->t, x, y) * w, wanted};
    const Colours albedo = albedo_at(&shading->surface, &spots);
    if (pass == PASS_CUT_OUT) {
        spots.wanted &= albedo.a >= 0.5F;
        if (!any(spots.wanted) || !tile->canvas->shot->rgba) {
            return spots.wanted;
        }
    }
    const Colours colour = lit(albedo, &shading->surface, &tile->canvas->lighting, &spots);
    const Floats channels[3] = {colour.r, colour.g, colour.b};
    UNROLLED for (int i = 0; i < 3; i++) {
        const Floats under = tile->colour[block][i];
        const Floats over = pass == PASS_BLENDED ? under + (channels[i] - under) * colour.a : channels[i];
        tile->colour[block][i] = choose(spots.wanted, over, under);
    }
    return spots.wanted;
}

// Returns whether any of it showed.
KERNEL bool draw_triangle(Tile *tile, int32_t index, Pass pass) {
    const Triangle *triangle = tile->triangles[index];
    const ScreenVertex *v = triangle->vertices;
    Edge edges[3];
    if (!find_edge(&edges[0], tile, &v[0], &v[1]) || !find_edge(&edges[1], tile, &v[1], &v[2]) ||
        !find_edge(&edges[2], tile, &v[2], &v[0])) {
        return false;
    }
    const Weights weights = find_weights(tile, v);
    const Plane depth_plane = find_plane(&weights, v[0].depth, v[1].depth, v[2].depth);
    const int32_t left = triangle->box.left > tile->left ? (triangle->box.left - tile->left) & -BLOCK_WIDTH : 0;
    const int32_t top = triangle->box.top > tile->top ? (triangle->box.top - tile->top) & -2 : 0;
    const int32_t right = (int32_t)min_u32(triangle->box.right - tile->left, TILE_SIZE - 1);
    const int32_t bottom = (int32_t)min_u32(triangle->box.bottom - tile->top, TILE_SIZE - 1);
    Shading shading;
    bool is_prepared = false;
    Ints ever_shown = {0};
    for (int32_t row = top; row <= bottom; row += 2) {
        Ints sides[3];
        UNROLLED for (int i = 0; i < 3; i++) {
            sides[i] = edges[i].origin + edges[i].per_y * row + edges[i].per_x * (left - BLOCK_WIDTH) +
                       (edges[i].per_y * lane_y() + edges[i].per_x * lane_x());
        }
        const Floats y = to_floats(lane_y() + row);
        int block = block_at(left, row);
        for (int32_t column = left; column <= right; column += BLOCK_WIDTH, block++) {
            UNROLLED for (int i = 0; i < 3; i++) {
                sides[i] += edges[i].per_x * BLOCK_WIDTH;
            }
            const Floats x = to_floats(lane_x() + column);
            const Floats depth = plane_at(depth_plane, x, y);
            Ints shown = pass == PASS_OPAQUE ? tile->nearest[block] == index
                                             : ((sides[0] | sides[1] | sides[2]) >= 0) & (depth > tile->depth[block]);
            if (pass != PASS_DEPTH && any(shown)) {
                if (!is_prepared) {
                    prepare_shading(&shading, tile, triangle);
                    is_prepared = true;
                }
                shown = shade_block(tile, block, &shading, x, y, shown, pass);
            }
            if (pass == PASS_DEPTH || pass == PASS_CUT_OUT) {
                tile->depth[block] = choose(shown, depth, tile->depth[block]);
                tile->nearest[block] = choose_ints(shown, ints(index), tile->nearest[block]);
            }
            ever_shown |= shown;
        }
    }
    return any(ever_shown);
}

KERNEL const CookDrawCall *call_of(const Tile *tile, int32_t index) {
    return &tile->canvas->calls[tile->triangles[index]->call];
}

// Copies a block's four-byte pixels into a picture, but for those past its edge.
KERNEL void put_block(void *picture, const Tile *tile, int32_t x, int32_t y, Bits pixels) {
    const size_t pitch = (size_t)tile->canvas->shot->width * 4;
    uint8_t *first = (uint8_t *)picture + (size_t)(tile->top + y) * pitch + (size_t)(tile->left + x) * 4;
    const Bits rows = __builtin_shufflevector(pixels, pixels, ROW_BY_ROW);
    if (x + BLOCK_WIDTH <= tile->width && y + 2 <= tile->height) {
        memcpy(first, &rows, sizeof rows / 2);
        memcpy(first + pitch, (const uint8_t *)&rows + sizeof rows / 2, sizeof rows / 2);
        return;
    }
    for (int32_t i = 0; i < LANES; i++) {
        if (x + i % BLOCK_WIDTH < tile->width && y + i / BLOCK_WIDTH < tile->height) {
            memcpy(first + i / BLOCK_WIDTH * pitch + (size_t)(i % BLOCK_WIDTH) * 4, &(uint32_t){rows[i]}, 4);
        }
    }
}

// A block of the background or of a flat face mostly repeats the last one, and then needs no look-ups.
KERNEL void put_colours(const Tile *tile) {
    const uint8_t *to_srgb = tile->canvas->preview->srgb.from_linear;
    Ints levels[3] = {ints(-1)};
    Bits pixels = {0};
    for (int32_t y = 0; y < tile->height; y += 2) {
        for (int32_t x = 0; x < tile->width; x += BLOCK_WIDTH) {
            Ints changed = {0};
            UNROLLED for (int i = 0; i < 3; i++) {
                const Ints level = to_ints(tile->colour[block_at(x, y)][i] * (float)SRGB_LINEAR_ONE + 0.5F);
                changed |= level != levels[i];
                levels[i] = level;
            }
            if (any(changed)) {
                UNROLLED for (int i = 0; i < LANES; i++) {
                    pixels[i] =
                        to_srgb[levels[0][i]] | to_srgb[levels[1][i]] << 8 | to_srgb[levels[2][i]] << 16 | 0xFF000000;
                }
            }
            put_block(tile->canvas->shot->rgba, tile, x, y, pixels);
        }
    }
}

KERNEL void put_objects(const Tile *tile) {
    for (int32_t y = 0; y < tile->height; y += 2) {
        for (int32_t x = 0; x < tile->width; x += BLOCK_WIDTH) {
            Bits objects = {0};
            UNROLLED for (int i = 0; i < LANES; i++) {
                const int32_t nearest = tile->nearest[block_at(x, y)][i];
                objects[i] = nearest == NO_TRIANGLE ? COOK_NONE : call_of(tile, nearest)->object;
            }
            put_block(tile->canvas->shot->objects, tile, x, y, objects);
        }
    }
}

KERNEL Tile *start_tile(const Canvas *canvas, size_t number, Arena *scratch) {
    Tile *tile = ARENA_ARRAY(scratch, Tile, 1);
    tile->canvas = canvas;
    tile->triangles = canvas->tile_triangles + canvas->tile_starts[number];
    tile->left = (int32_t)(number % canvas->tiles_across * TILE_SIZE);
    tile->top = (int32_t)(number / canvas->tiles_across * TILE_SIZE);
    tile->width = (int32_t)min_u32(canvas->shot->width - tile->left, TILE_SIZE);
    tile->height = (int32_t)min_u32(canvas->shot->height - tile->top, TILE_SIZE);
    const float *background = canvas->lighting.background;
    const Floats colour[3] = {floats(background[0]), floats(background[1]), floats(background[2])};
    for (int32_t y = 0; y < tile->height; y += 2) {
        for (int block = block_at(0, y), last = block_at(tile->width - 1, y); block <= last; block++) {
            tile->depth[block] = floats(0);
            tile->nearest[block] = ints(NO_TRIANGLE);
            UNROLLED for (int i = 0; i < 3; i++) {
                tile->colour[block][i] = colour[i];
            }
        }
    }
    return tile;
}

KERNEL void draw_tile(const Canvas *canvas, size_t number, Arena *scratch) {
    const Shot *shot = canvas->shot;
    Tile *tile = start_tile(canvas, number, scratch);
    const int32_t count = (int32_t)(canvas->tile_starts[number + 1] - canvas->tile_starts[number]);
    int32_t *contenders = ARENA_ARRAY(scratch, int32_t, count);
    int32_t contender_count = 0;
    int32_t next = 0;
    for (; next < count && call_of(tile, next)->method == COOK_METHOD_OPAQUE; next++) {
        contenders[contender_count] = next;
        contender_count += draw_triangle(tile, next, PASS_DEPTH);
    }
    for (int32_t i = 0; i < contender_count && shot->rgba; i++) {
        draw_triangle(tile, contenders[i], PASS_OPAQUE);
    }
    for (; next < count && call_of(tile, next)->method == COOK_METHOD_CUT_OUT; next++) {
        draw_triangle(tile, next, PASS_CUT_OUT);
    }
    for (; next < count && shot->rgba; next++) {
        draw_triangle(tile, next, PASS_BLENDED);
    }
    if (shot->rgba) {
        put_colours(tile);
    }
    if (shot->objects) {
        put_objects(tile);
    }
}
