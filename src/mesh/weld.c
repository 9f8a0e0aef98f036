#include "mesh/weld.h"

#include "mesh/uv_transform.h"

#include <string.h>

// Vertices are counted from 1 in both tables, so that 0 is empty.
typedef struct Welder {
    Arena *scratch;
    Vertex *vertices;
    uint32_t count;
    uint32_t *latest; // for each point. Most corners repeat it, and so need no hashing
    uint32_t *slots;  // an open-addressed hash table, at most half full
    unsigned slot_bits;
} Welder;

static uint64_t vertex_hash(const Vertex *vertex) {
    uint64_t words[4];
    memcpy(words, vertex, sizeof words);
    const uint64_t mixed = words[0] * 0x9E3779B97F4A7C15U + words[1] * 0xC2B2AE3D27D4EB4FU +
                           words[2] * 0x165667B19E3779F9U + words[3] * 0x27D4EB2F165667C5U;
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U;
}

// The slot that holds this vertex, or the empty one where it belongs.
static inline uint32_t *find_slot(const Welder *welder, const Vertex *vertex) {
    const size_t mask = ((size_t)1 << welder->slot_bits) - 1;
    size_t slot = vertex_hash(vertex) >> (64 - welder->slot_bits);
    // Equal values have equal bits, since no attribute is -0.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    while (welder->slots[slot] && memcmp(&welder->vertices[welder->slots[slot] - 1], vertex, sizeof *vertex) != 0) {
        slot = (slot + 1) & mask;
    }
    return &welder->slots[slot];
}

static void make_slots(Welder *welder, uint64_t at_least) {
    welder->slot_bits = 64 - (unsigned)__builtin_clzll(at_least);
    welder->slots = ARENA_ZEROED(welder->scratch, uint32_t, (size_t)1 << welder->slot_bits);
    for (uint32_t i = 0; i < welder->count; i++) {
        *find_slot(welder, &welder->vertices[i]) = i + 1;
    }
}

static inline uint32_t find_or_add(Welder *welder, Vertex vertex) {
    uint32_t *slot = find_slot(welder, &vertex);
    if (*slot) {
        return *slot;
    }
    welder->vertices[welder->count++] = vertex;
    *slot = welder->count;
    if (welder->count >> (welder->slot_bits - 1)) {
        make_slots(welder, 4 * (uint64_t)welder->count);
    }
    return welder->count;
}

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

static void weld_draw(Welder *welder, const Surface *surface, const CookDraw *draw) {
    const AseMesh mesh = *surface->source;
    const UvTransform transform = uv_transform_baked(&surface->scene->materials[draw->material]);
    const unsigned order[] = {0, source_corner(surface->settings->axes, 1), source_corner(surface->settings->axes, 2)};
    const uint32_t end = (draw->first_index + draw->index_count) / 3;
    for (size_t triangle = draw->first_index / 3; triangle < end; triangle++) {
        const size_t face = surface->faces[triangle];
#pragma GCC unroll 3
        for (unsigned corner = 0; corner < 3; corner++) {
            const unsigned from = order[corner];
            const uint32_t point = surface->triangles[triangle].corners[corner];
            const CookDirection normal = surface->normals[3 * face + from];
            const AseUv uv =
                mesh.uv_faces ? uv_transformed(&transform, mesh.uvs[mesh.uv_faces[face].index[from]]) : (AseUv){0};
            const uint32_t colour =
                mesh.colour_faces ? pack_colour(mesh.colours[mesh.colour_faces[face].index[from]]) : WHITE;

            uint32_t number = welder->latest[point];
            const Vertex *latest = &welder->vertices[number ? number - 1 : 0];
            if (!number || latest->base.normal != normal || latest->base.u != uv.u || latest->base.v != uv.v ||
                latest->colour != colour) {
                const CookVertex base = {surface->points[point], normal, finite_or_zero(uv.u), finite_or_zero(uv.v)};
                number = welder->latest[point] = find_or_add(welder, (Vertex){base, colour, 0});
            }
            surface->indices[3 * triangle + corner] = number - 1;
        }
    }
}

void weld_corners(Surface *surface) {
    Arena *scratch = surface->worker->scratch;
    const size_t corner_count = 3 * (size_t)surface->triangle_count;
    surface->vertices = ARENA_ARRAY(scratch, Vertex, corner_count);
    surface->indices = ARENA_ARRAY(scratch, uint32_t, corner_count);

    const ArenaMark mark = arena_mark(scratch);
    Welder welder = {scratch, surface->vertices, .latest = ARENA_ZEROED(scratch, uint32_t, surface->point_count)};
    make_slots(&welder, (surface->triangle_count > PIECE_FACES ? 3 : 8) * (uint64_t)surface->point_count);
    for (uint32_t draw = 0; draw < surface->draw_count; draw++) {
        weld_draw(&welder, surface, &surface->draws[draw]);
    }
    arena_rewind(scratch, mark);

    surface->vertex_count = welder.count;
    for (uint32_t i = 0; surface->source->colour_faces && i < welder.count; i++) {
        surface->has_colours |= surface->vertices[i].colour != WHITE;
    }
}
