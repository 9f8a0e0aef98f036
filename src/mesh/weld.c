#include "mesh/weld.h"

#include "mesh/grid.h"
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

// A Vertex, as it lies in memory. Equal vertices have equal bits, since no attribute is -0.
typedef struct VertexBits {
    uint64_t words[4];
} VertexBits;

static VertexBits bits_of(const Vertex *vertex) {
    VertexBits bits;
    memcpy(&bits, vertex, sizeof bits);
    return bits;
}

// The slot that holds this vertex, or the empty one where it belongs.
static inline uint32_t *find_slot(const Welder *welder, VertexBits bits) {
    const uint64_t *w = bits.words;
    const uint64_t mixed = w[0] * 0x9E3779B97F4A7C15U + w[1] * 0xC2B2AE3D27D4EB4FU + w[2] * 0x165667B19E3779F9U +
                           w[3] * 0x27D4EB2F165667C5U;
    size_t slot = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> (64 - welder->slot_bits);
    for (; welder->slots[slot]; slot = (slot + 1) & (((size_t)1 << welder->slot_bits) - 1)) {
        const VertexBits other = bits_of(&welder->vertices[welder->slots[slot] - 1]);
        if (other.words[0] == w[0] && other.words[1] == w[1] && other.words[2] == w[2] && other.words[3] == w[3]) {
            break;
        }
    }
    return &welder->slots[slot];
}

static void make_slots(Welder *welder, uint64_t at_least) {
    welder->slot_bits = 64 - (unsigned)__builtin_clzll(at_least);
    welder->slots = ARENA_ZEROED(welder->scratch, uint32_t, (size_t)1 << welder->slot_bits);
    for (uint32_t i = 0; i < welder->count; i++) {
        *find_slot(welder, bits_of(&welder->vertices[i])) = i + 1;
    }
}

static inline uint32_t find_or_add(Welder *welder, VertexBits bits) {
    uint32_t *slot = find_slot(welder, bits);
    if (*slot) {
        return *slot - 1;
    }
    char *added = (char *)&welder->vertices[welder->count++];
    for (size_t i = 0; i < COUNT_OF(bits.words); i++) {
        memcpy(added + i * sizeof(uint64_t), &bits.words[i], sizeof(uint64_t));
    }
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

static uint64_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// An absurd tiling can overflow.
static uint64_t uv_bits(float value, bool snap) {
    return isfinite(value) ? float_bits(snap ? grid_snap(value, UV_STEPS_PER_UNIT) : value) : 0;
}

// The words are put together in registers: storing fields and loading them in pairs stalls the processor.
static __attribute__((noinline)) uint32_t vertex_for(Welder *welder, const Surface *surface,
                                                     const UvTransform *transform, uint32_t point) {
    const AseMesh *mesh = surface->source;
    const Corner *corner = &welder->latest[point];
    AseUv uv;
    memcpy(&uv, &corner->uv_bits, sizeof uv);
    uv = mesh->uv_faces ? uv_transformed(transform, uv) : uv;
    const bool snap = surface->steps_per_unit != 0;
    const CookVec3 position = surface->points[point];
    const uint64_t normal = snap ? grid_snap_direction(corner->normal) : corner->normal;
    const uint32_t colour = mesh->colour_faces ? pack_colour(mesh->colours[corner->colour_entry]) : WHITE;
    return find_or_add(welder, (VertexBits){{float_bits(position.x) | float_bits(position.y) << 32,
                                             float_bits(position.z) | normal << 32,
                                             uv_bits(uv.u, snap) | uv_bits(uv.v, snap) << 32, colour}});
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
