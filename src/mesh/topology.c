#include "mesh/topology.h"

#include <string.h>

typedef struct Key {
    uint32_t words[3];
} Key;

// Numbers distinct keys from 0, in order of first sight. Names does the same for any bytes, several times slower.
typedef struct KeySet {
    Key *keys;
    uint32_t count;
    uint32_t *slots; // numbers, from 1
    unsigned slot_bits;
} KeySet;

typedef struct Edge {
    uint32_t faces[2]; // the first two that have it
    uint32_t face_count;
    uint32_t rising_count; // of those that run along it towards the higher place
} Edge;

static KeySet key_set_create(size_t most, Arena *scratch) {
    const unsigned bits = 64 - (unsigned)__builtin_clzll(most + most / 2);
    return (KeySet){ARENA_ARRAY(scratch, Key, most), 0, ARENA_ZEROED(scratch, uint32_t, (size_t)1 << bits), bits};
}

static inline uint32_t key_number(KeySet *set, uint32_t a, uint32_t b, uint32_t c) {
    const uint64_t mixed = a * 0x9E3779B97F4A7C15U + b * 0xC2B2AE3D27D4EB4FU + c * 0x165667B19E3779F9U;
    size_t slot = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> (64 - set->slot_bits);
    for (; set->slots[slot]; slot = (slot + 1) & (((size_t)1 << set->slot_bits) - 1)) {
        const uint32_t *words = set->keys[set->slots[slot] - 1].words;
        if (words[0] == a && words[1] == b && words[2] == c) {
            return set->slots[slot] - 1;
        }
    }
    set->keys[set->count] = (Key){{a, b, c}};
    set->slots[slot] = ++set->count;
    return set->count - 1;
}

// One number for all the source's entries that are at one position.
static const uint32_t *number_places(const AseMesh *mesh, Arena *scratch) {
    uint32_t *places = ARENA_ARRAY(scratch, uint32_t, mesh->position_count);
    const ArenaMark mark = arena_mark(scratch);
    KeySet set = key_set_create(mesh->position_count, scratch);
    for (uint32_t i = 0; i < mesh->position_count; i++) {
        const CookVec3 position = axes_from_source(COOK_AXES_SOURCE, mesh->positions[i]);
        Key key;
        memcpy(&key, &position, sizeof key);
        places[i] = key_number(&set, key.words[0], key.words[1], key.words[2]);
    }
    arena_rewind(scratch, mark);
    return places;
}

// Lists each distinct face once, starting at its lowest place, and fills in which of the source's it is.
static KeySet distinct_faces(const Surface *surface, uint32_t *face_of, Tally *duplicates) {
    const uint32_t *places = number_places(surface->source, surface->worker->scratch);
    KeySet set = key_set_create(surface->triangle_count, surface->worker->scratch);
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const uint32_t face = surface->faces[i];
        const uint32_t *corners = surface->source->faces[face].positions.index;
        const uint32_t p[] = {places[corners[0]], places[corners[1]], places[corners[2]]};
        const unsigned lowest = p[0] < p[1] ? (p[0] < p[2] ? 0 : 2) : (p[1] < p[2] ? 1 : 2);
        const uint32_t seen = set.count;
        if (key_number(&set, p[lowest], p[(lowest + 1) % 3], p[(lowest + 2) % 3]) < seen) {
            tally_add(duplicates, face);
        } else {
            face_of[seen] = face;
        }
    }
    return set;
}

static uint32_t list_edges(const KeySet *faces, Edge *edges, Arena *scratch) {
    KeySet set = key_set_create(3 * (size_t)faces->count, scratch);
    for (uint32_t face = 0; face < faces->count; face++) {
        for (unsigned side = 0; side < 3; side++) {
            const uint32_t from = faces->keys[face].words[side];
            const uint32_t to = faces->keys[face].words[(side + 1) % 3];
            const uint32_t seen = set.count;
            Edge *edge = &edges[key_number(&set, min_u32(from, to), max_u32(from, to), 0)];
            if (set.count > seen) {
                *edge = (Edge){.faces = {face}};
            } else if (edge->face_count == 1) {
                edge->faces[1] = face;
            }
            edge->face_count++;
            edge->rising_count += from < to;
        }
    }
    return set.count;
}

// Faces that are joined by sound edges, as a union-find forest.
typedef struct Patch {
    uint32_t parent;
    uint32_t face_count; // at a root
} Patch;

static uint32_t root_of(Patch *patches, uint32_t face) {
    while (patches[face].parent != face) {
        face = patches[face].parent = patches[patches[face].parent].parent;
    }
    return face;
}

// Counts only edges between two patches, since turning faces over cannot mend one within a patch. The face named is
// in the smallest patch, which is the likeliest to be the wrong one.
static Tally reversed_edges(const KeySet *faces, const uint32_t *face_of, Arena *scratch) {
    Edge *edges = ARENA_ARRAY(scratch, Edge, 3 * (size_t)faces->count);
    const uint32_t edge_count = list_edges(faces, edges, scratch);
    Patch *patches = ARENA_ARRAY(scratch, Patch, faces->count);
    for (uint32_t face = 0; face < faces->count; face++) {
        patches[face] = (Patch){face, 1};
    }
    for (const Edge *edge = edges; edge < edges + edge_count; edge++) {
        if (edge->face_count == 2 && edge->rising_count == 1) {
            const uint32_t a = root_of(patches, edge->faces[0]);
            const uint32_t b = root_of(patches, edge->faces[1]);
            patches[b].parent = a;
            patches[a].face_count += a == b ? 0 : patches[b].face_count;
        }
    }
    Tally reversed = {0};
    uint32_t smallest = UINT32_MAX;
    for (const Edge *edge = edges; edge < edges + edge_count; edge++) {
        if (edge->face_count != 2 || root_of(patches, edge->faces[0]) == root_of(patches, edge->faces[1])) {
            continue;
        }
        reversed.count++;
        for (unsigned i = 0; i < 2; i++) {
            const uint32_t size = patches[root_of(patches, edge->faces[i])].face_count;
            reversed.face = size < smallest ? face_of[edge->faces[i]] : reversed.face;
            smallest = min_u32(size, smallest);
        }
    }
    return reversed;
}

Topology topology_examine(const Surface *surface) {
    Arena *scratch = surface->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    Topology topology = {0};
    uint32_t *face_of = ARENA_ARRAY(scratch, uint32_t, surface->triangle_count);
    const KeySet faces = distinct_faces(surface, face_of, &topology.duplicates);
    topology.reversed = reversed_edges(&faces, face_of, scratch);
    arena_rewind(scratch, mark);
    return topology;
}
