#include "mesh/weld.h"

#include "mesh/uv_transform.h"

#include <string.h>

// What a corner's vertex is made from, besides its point.
typedef struct Corner {
    uint64_t uv_bits;
    CookDirection normal;
    uint32_t colour_entry;
    uint32_t draw_plus_one;
    uint32_t vertex;
} Corner;

typedef struct Welder {
    Arena *scratch;
    Vertex *vertices;
    uint32_t count;
    Corner *latest;  // for each point. Most corners repeat it, and so need no hashing
    uint32_t *slots; // an open-addressed hash table of vertices, counted from 1, at most half full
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
        return *slot - 1;
    }
    welder->vertices[welder->count++] = vertex;
    *slot = welder->count;
    if (welder->count >> (welder->slot_bits - 1)) {
        make_slots(welder, 4 * (uint64_t)welder->count);
    }
    return welder->count - 1;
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

static __attribute__((noinline)) uint32_t vertex_for(Welder *welder, const Surface *surface,
                                                     const UvTransform *transform, uint32_t point) {
    const AseMesh *mesh = surface->source;
    const Corner *corner = &welder->latest[point];
    AseUv uv;
    memcpy(&uv, &corner->uv_bits, sizeof uv);
    uv = mesh->uv_faces ? uv_transformed(transform, uv) : uv;
    const CookVertex base = {surface->points[point], corner->normal, finite_or_zero(uv.u), finite_or_zero(uv.v)};
    const uint32_t colour = mesh->colour_faces ? pack_colour(mesh->colours[corner->colour_entry]) : WHITE;
    return find_or_add(welder, (Vertex){base, colour, 0});
}

static void weld_draw(Welder *welder, const Surface *surface, uint32_t index) {
    const CookDraw draw = surface->draws[index];
    const UvTransform transform = uv_transform_baked(&surface->scene->materials[draw.material]);
    const AseMesh mesh = *surface->source;
    const CookDirection *normals = surface->normals;
    const Triangle *triangles = surface->triangles;
    const size_t order[] = {0, source_corner(surface->settings->axes, 1), source_corner(surface->settings->axes, 2)};
    Corner *latest = welder->latest;
    uint32_t *indices = surface->indices;
    for (size_t triangle = draw.first_index / 3; 3 * triangle < draw.first_index + draw.index_count; triangle++) {
        const size_t face = surface->faces[triangle];
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            Corner corner = {.normal = normals[3 * face + order[i]], .draw_plus_one = index + 1};
            if (mesh.uv_faces) {
                memcpy(&corner.uv_bits, &mesh.uvs[mesh.uv_faces[face].index[order[i]]], sizeof(AseUv));
            }
            if (mesh.colour_faces) {
                corner.colour_entry = mesh.colour_faces[face].index[order[i]];
            }
            const uint32_t point = triangles[triangle].corners[i];
            Corner *known = &latest[point];
            if (known->draw_plus_one != corner.draw_plus_one || known->normal != corner.normal ||
                known->uv_bits != corner.uv_bits || known->colour_entry != corner.colour_entry) {
                *known = corner;
                known->vertex = vertex_for(welder, surface, &transform, point);
            }
            indices[3 * triangle + i] = known->vertex;
        }
    }
}

void weld_corners(Surface *surface) {
    Arena *scratch = surface->worker->scratch;
    const size_t corner_count = 3 * (size_t)surface->triangle_count;
    surface->vertices = ARENA_ARRAY(scratch, Vertex, corner_count);
    surface->indices = ARENA_ARRAY(scratch, uint32_t, corner_count);

    const ArenaMark mark = arena_mark(scratch);
    Welder welder = {scratch, surface->vertices, .latest = ARENA_ZEROED(scratch, Corner, surface->point_count)};
    make_slots(&welder, (surface->triangle_count > PIECE_FACES ? 3 : 8) * (uint64_t)surface->point_count);
    for (uint32_t draw = 0; draw < surface->draw_count; draw++) {
        weld_draw(&welder, surface, draw);
    }
    arena_rewind(scratch, mark);

    surface->vertex_count = welder.count;
    for (uint32_t i = 0; surface->source->colour_faces && i < welder.count; i++) {
        surface->has_colours |= surface->vertices[i].colour != WHITE;
    }
}
