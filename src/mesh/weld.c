// Most corners repeat the last one seen at their position, so a first pass makes a vertex only for those that do not. A
// second finds the equal ones among those by hashing.
#include "mesh/weld.h"

#include "mesh/directions.h"
#include "mesh/grid.h"
#include "mesh/uv_transform.h"

#include <string.h>

#define PREFETCH_DISTANCE 16

static uint32_t colour_byte(float value) {
    return (uint32_t)(clamp_float(value, 0, 1) * 255 + 0.5F);
}

static uint32_t pack_colour(CookVec3 colour) {
    return colour_byte(colour.x) | colour_byte(colour.y) << 8 | colour_byte(colour.z) << 16 | 0xFF000000U;
}

// An absurd tiling can overflow.
static float finite_or_zero(float value) {
    return float_if(fabsf(value) <= FLT_MAX, value);
}

// The bits of two neighbouring words.
static uint64_t pair_at(const void *first) {
    uint64_t bits;
    memcpy(&bits, first, sizeof bits);
    return bits;
}

// The new vertices hold the file's own UV and its entry among the colours. `latest` has the number of the last vertex
// made at each position, plus one. Inlined, so that constant flags get a loop of their own.
static inline __attribute__((always_inline)) void add_corners(Surface *surface, CookDraw draw, uint32_t *latest,
                                                              bool has_uvs, bool has_colours) {
    const Surface in = *surface; // copies, which the stores below cannot be changing
    const AseMesh mesh = *in.source;
    uint32_t count = in.vertex_count;
    uint32_t *index = in.indices + draw.first_index;
    for (const uint32_t *next = in.faces + draw.first_index / 3, *end = next + draw.index_count / 3; next < end;
         next++) {
        const size_t face = *next;
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            const uint32_t position = mesh.faces[face].positions.index[i];
            const CookDirection normal = in.normals[3 * face + i];
            const uint64_t uv = has_uvs ? pair_at(&mesh.uvs[mesh.uv_faces[face].index[i]]) : 0;
            const uint32_t colour = has_colours ? mesh.colour_faces[face].index[i] : WHITE;
            uint32_t known = latest[position];
            if (known <= in.vertex_count || in.vertices[known - 1].base.normal != normal ||
                pair_at(&in.vertices[known - 1].base.u) != uv ||
                (has_colours && in.vertices[known - 1].colour != colour)) {
                Vertex *vertex = &in.vertices[count];
                vertex->base.position = in.points[in.point_of[position]];
                vertex->base.normal = normal;
                memcpy(&vertex->base.u, &uv, sizeof uv);
                vertex->colour = colour;
                vertex->tangent = 0;
                known = latest[position] = ++count;
            }
            *index++ = known - 1;
        }
    }
    surface->vertex_count = count;
}

static void add_draw(Surface *surface, CookDraw draw, uint32_t *latest) {
    const AseMesh *mesh = surface->source;
    Vertex *first = surface->vertices + surface->vertex_count;
    if (mesh->uv_faces && !mesh->colour_faces) {
        add_corners(surface, draw, latest, true, false);
    } else {
        add_corners(surface, draw, latest, mesh->uv_faces, mesh->colour_faces);
    }
    const Vertex *end = surface->vertices + surface->vertex_count;
    const UvTransform transform = uv_transform_baked(&surface->scene->materials[draw.material]);
    for (Vertex *vertex = first; mesh->uv_faces && vertex < end; vertex++) {
        const AseUv uv = uv_transformed(&transform, (AseUv){vertex->base.u, vertex->base.v});
        vertex->base.u = finite_or_zero(uv.u);
        vertex->base.v = finite_or_zero(uv.v);
    }
    for (Vertex *vertex = first; mesh->colour_faces && vertex < end; vertex++) {
        vertex->colour = pack_colour(mesh->colours[vertex->colour]);
        surface->has_colours |= vertex->colour != WHITE;
    }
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
    const uint64_t mixed = pair_at(&vertex->base.position.x) * 0x9E3779B97F4A7C15U +
                           pair_at(&vertex->base.position.z) * 0xC2B2AE3D27D4EB4FU +
                           pair_at(&vertex->base.u) * 0x165667B19E3779F9U + pair_at(&vertex->colour);
    return (uint32_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

static bool vertices_equal(const Vertex *a, const Vertex *b) {
    return memcmp(a, b, sizeof *a) == 0; // NOLINT(bugprone-suspicious-memory-comparison): no attribute is -0
}

// Keeps the first of each set of equal vertices, and returns how many that is. `numbers` gets where each one went,
// and has room for PREFETCH_DISTANCE more.
static uint32_t merge_equal(Vertex *vertices, uint32_t count, uint32_t *numbers, Arena *scratch) {
    // The low bits of a slot are a kept vertex, counted from 1. The rest are its hash's, to save looking at most
    // others.
    const uint32_t mask = UINT32_MAX >> __builtin_clz(count < PIECE_FACES ? 4 * count : count + count / 2);
    uint32_t *slots = ARENA_ZEROED(scratch, uint32_t, (size_t)mask + 1);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = vertex_hash(&vertices[i]);
    }
    memset(numbers + count, 0, PREFETCH_DISTANCE * sizeof *numbers);
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&slots[numbers[i + PREFETCH_DISTANCE] & mask]);
        const uint32_t hash = numbers[i];
        uint32_t slot = hash & mask;
        while (slots[slot] &&
               ((slots[slot] ^ hash) > mask || !vertices_equal(&vertices[(slots[slot] & mask) - 1], &vertices[i]))) {
            slot = (slot + 1) & mask;
        }
        if (!slots[slot]) {
            vertices[kept++] = vertices[i];
            slots[slot] = (hash & ~mask) | kept;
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
    uint32_t *latest = ARENA_ZEROED(scratch, uint32_t, surface->source->position_count);
    for (uint32_t draw = 0; draw < surface->draw_count; draw++) {
        add_draw(surface, surface->draws[draw], latest);
    }
    arena_rewind(scratch, mark);
    if (surface->steps_per_unit) {
        snap_attributes(surface);
    }

    uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, surface->vertex_count + PREFETCH_DISTANCE);
    const uint32_t kept = merge_equal(surface->vertices, surface->vertex_count, numbers, scratch);
    const bool mirrored = axes_mirror(surface->settings->axes);
    if (mirrored || kept < surface->vertex_count) {
        for (uint32_t *corners = surface->indices, *end = corners + corner_count; corners < end; corners += 3) {
            const uint32_t second = numbers[corners[1]];
            corners[0] = numbers[corners[0]];
            corners[1 + !mirrored] = numbers[corners[2]];
            corners[1 + mirrored] = second;
        }
    }
    surface->vertex_count = kept;
    arena_rewind(scratch, mark);
}
