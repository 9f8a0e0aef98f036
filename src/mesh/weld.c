// Most corners repeat the last one seen at their point, so a first pass makes a vertex only for those that do not. A
// second finds the equal ones among those by hashing.
#include "mesh/weld.h"

#include "mesh/grid.h"
#include "mesh/uv_transform.h"

#include <string.h>

#define PREFETCH_DISTANCE 16

// What a corner's vertex is made from, besides its point.
typedef struct Corner {
    uint64_t uv_bits;
    CookDirection normal;
    uint32_t colour_entry;
    uint32_t draw_plus_one;
    uint32_t vertex;
} Corner;

static uint32_t colour_byte(float value) {
    return (uint32_t)(clamp_float(value, 0, 1) * 255 + 0.5F);
}

static uint32_t pack_colour(CookVec3 colour) {
    return colour_byte(colour.x) | colour_byte(colour.y) << 8 | colour_byte(colour.z) << 16 | 0xFF000000U;
}

// An absurd tiling can overflow.
static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static inline Vertex vertex_of(const AseMesh *mesh, const UvTransform *transform, CookVec3 point, Corner corner) {
    AseUv uv;
    memcpy(&uv, &corner.uv_bits, sizeof uv);
    uv = mesh->uv_faces ? uv_transformed(transform, uv) : uv;
    return (Vertex){{point, corner.normal, finite_or_zero(uv.u), finite_or_zero(uv.v)},
                    mesh->colour_faces ? pack_colour(mesh->colours[corner.colour_entry]) : WHITE,
                    0};
}

static void add_draw(Surface *surface, uint32_t index, Corner *latest) {
    const Surface in = *surface; // a copy, which the stores below cannot be changing
    const AseMesh mesh = *in.source;
    const CookDraw draw = in.draws[index];
    const UvTransform transform = uv_transform_baked(&in.scene->materials[draw.material]);
    const size_t order[] = {0, source_corner(in.settings->axes, 1), source_corner(in.settings->axes, 2)};
    uint32_t count = in.vertex_count;
    for (size_t triangle = draw.first_index / 3; 3 * triangle < draw.first_index + draw.index_count; triangle++) {
        const size_t face = in.faces[triangle];
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            Corner corner = {.normal = in.normals[3 * face + order[i]], .draw_plus_one = index + 1, .vertex = count};
            if (mesh.uv_faces) {
                memcpy(&corner.uv_bits, &mesh.uvs[mesh.uv_faces[face].index[order[i]]], sizeof(AseUv));
            }
            if (mesh.colour_faces) {
                corner.colour_entry = mesh.colour_faces[face].index[order[i]];
            }
            const uint32_t point = in.triangles[triangle].corners[i];
            Corner *known = &latest[point];
            if (known->draw_plus_one != corner.draw_plus_one || known->normal != corner.normal ||
                known->uv_bits != corner.uv_bits || known->colour_entry != corner.colour_entry) {
                *known = corner;
                in.vertices[count++] = vertex_of(&mesh, &transform, in.points[point], corner);
            }
            in.indices[3 * triangle + i] = known->vertex;
        }
    }
    surface->vertex_count = count;
}

static void snap_attributes(const Surface *surface) {
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        CookVertex *vertex = &surface->vertices[i].base;
        vertex->normal = grid_snap_direction(vertex->normal);
        vertex->u = grid_snap(vertex->u, UV_STEPS_PER_UNIT);
        vertex->v = grid_snap(vertex->v, UV_STEPS_PER_UNIT);
    }
}

static uint32_t vertex_hash(const Vertex *vertex) {
    uint64_t w[4];
    memcpy(w, vertex, sizeof w);
    const uint64_t mixed = w[0] * 0x9E3779B97F4A7C15U + w[1] * 0xC2B2AE3D27D4EB4FU + w[2] * 0x165667B19E3779F9U +
                           w[3] * 0x27D4EB2F165667C5U;
    return (uint32_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

static bool vertices_equal(const Vertex *a, const Vertex *b) {
    return memcmp(a, b, sizeof *a) == 0; // NOLINT(bugprone-suspicious-memory-comparison): no attribute is -0
}

// Keeps the first of each set of equal vertices, and returns how many that is. `numbers` gets where each one went.
static uint32_t merge_equal(Vertex *vertices, uint32_t count, uint32_t *numbers, Arena *scratch) {
    // The low bits of a slot are a kept vertex, counted from 1. The rest are its hash's, to save looking at most
    // others.
    const uint32_t mask = UINT32_MAX >> __builtin_clz(count < PIECE_FACES ? 4 * count : count + count / 2);
    uint32_t *slots = ARENA_ZEROED(scratch, uint32_t, (size_t)mask + 1);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = vertex_hash(&vertices[i]);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&slots[numbers[min_u32(i + PREFETCH_DISTANCE, count - 1)] & mask]);
        const uint32_t tag = numbers[i] & ~mask;
        uint32_t slot = numbers[i] & mask;
        while (slots[slot] &&
               ((slots[slot] & ~mask) != tag || !vertices_equal(&vertices[(slots[slot] & mask) - 1], &vertices[i]))) {
            slot = (slot + 1) & mask;
        }
        if (!slots[slot]) {
            vertices[kept++] = vertices[i];
            slots[slot] = tag | kept;
        }
        numbers[i] = (slots[slot] & mask) - 1;
    }
    return kept;
}

void weld_corners(Surface *surface) {
    Arena *scratch = surface->worker->scratch;
    const size_t corner_count = 3 * (size_t)surface->triangle_count;
    surface->vertices = ARENA_ARRAY(scratch, Vertex, corner_count);
    surface->indices = ARENA_ARRAY(scratch, uint32_t, corner_count);

    const ArenaMark mark = arena_mark(scratch);
    Corner *latest = ARENA_ZEROED(scratch, Corner, surface->point_count);
    for (uint32_t draw = 0; draw < surface->draw_count; draw++) {
        add_draw(surface, draw, latest);
    }
    arena_rewind(scratch, mark);
    if (surface->steps_per_unit) {
        snap_attributes(surface);
    }

    uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, surface->vertex_count);
    const uint32_t kept = merge_equal(surface->vertices, surface->vertex_count, numbers, scratch);
    uint32_t *indices = surface->indices;
    for (size_t i = kept < surface->vertex_count ? 0 : corner_count; i < corner_count; i++) {
        indices[i] = numbers[indices[i]];
    }
    surface->vertex_count = kept;
    arena_rewind(scratch, mark);

    for (uint32_t i = 0; surface->source->colour_faces && i < kept; i++) {
        surface->has_colours |= surface->vertices[i].colour != WHITE;
    }
}
