#include "runtime/geometry_predictor.h"

#include "runtime/geometry_words.h"

#include <math.h>

// The three low pairs of bits that snapping leaves in nearly every normal.
#define USUAL_LOW_BITS 0x3FU

// Sums and products wrap.
typedef struct Triple {
    uint32_t x, y, z;
} Triple;

static uint32_t index_at(IndexList indices, uint32_t corner) {
    return indices.size == 2 ? ((const uint16_t *)indices.items)[corner] : ((const uint32_t *)indices.items)[corner];
}

static Parents *edge_slot(Predictor *predictor, uint32_t from, uint32_t to) {
    return &predictor->edges[(from * 5 + to * 18) % REMEMBERED_EDGES];
}

// For `vertex`, whose triangle goes on to `next` and then to `last`.
static Parents parents_of(Predictor *predictor, uint32_t vertex, uint32_t next, uint32_t last) {
    const Parents *edge = edge_slot(predictor, last, next);
    if (edge->a == last && edge->b == next) {
        return *edge;
    }
    const uint32_t near = last < vertex ? last : next < vertex ? next : vertex - 1;
    return (Parents){near, near, near};
}

void cook_predict_vertices(Predictor *predictor, Parents *parents, uint32_t count) {
    for (uint32_t found = 0; found < count; predictor->corner += 3) {
        uint32_t corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            corners[i] = index_at(predictor->indices, predictor->corner + i);
        }
        for (uint32_t i = 0; i < 3; i++) {
            if (corners[i] != predictor->vertex) {
                continue;
            }
            if (found == count) {
                return; // the next call takes up this triangle again
            }
            parents[found++] = parents_of(predictor, predictor->vertex++, corners[(i + 1) % 3], corners[(i + 2) % 3]);
        }
        for (uint32_t i = 0; i < 3; i++) {
            const Parents edge = {corners[i], corners[(i + 1) % 3], corners[(i + 2) % 3]};
            *edge_slot(predictor, edge.a, edge.b) = edge;
        }
    }
}

// The first half of a vertex is its position, and the second is borrowed for its sum. Words go one at a time, since
// a wider load of what was just stored in parts would stall.
static Triple half_get(void *vertices, size_t vertex, size_t half) {
    const Words words = {(uint8_t *)vertices + (2 * vertex + half) * sizeof(Triple), sizeof(uint32_t)};
    return (Triple){word_get(words, 0), word_get(words, 1), word_get(words, 2)};
}

static void sum_set(void *vertices, size_t vertex, Triple sum) {
    const Words words = {(uint8_t *)vertices + (2 * vertex + 1) * sizeof(Triple), sizeof(uint32_t)};
    word_set(words, 0, sum.x);
    word_set(words, 1, sum.y);
    word_set(words, 2, sum.z);
}

static uint32_t normal_word(Triple sum) {
    const double components[] = {(int32_t)sum.x, (int32_t)sum.y, (int32_t)sum.z};
    double squares = 0;
    for (unsigned i = 0; i < 3; i++) {
        squares += components[i] * components[i];
    }
    const double scale = squares > 0 ? 127.5 / sqrt(squares) : 0;
    uint32_t word = USUAL_LOW_BITS;
    for (unsigned i = 0; i < 3; i++) {
        word |= (uint32_t)(components[i] * scale + 127.75) << (8 + 8 * i);
    }
    return word;
}

void cook_predict_normals(IndexList indices, void *vertices, uint32_t vertex_count) {
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        sum_set(vertices, vertex, (Triple){0});
    }
    for (uint32_t first = 0; first < indices.count; first += 3) {
        const uint32_t corners[] = {index_at(indices, first), index_at(indices, first + 1),
                                    index_at(indices, first + 2)};
        const Triple a = half_get(vertices, corners[0], 0);
        const Triple b = half_get(vertices, corners[1], 0);
        const Triple c = half_get(vertices, corners[2], 0);
        const Triple ab = {b.x - a.x, b.y - a.y, b.z - a.z};
        const Triple ac = {c.x - a.x, c.y - a.y, c.z - a.z};
        const Triple cross = {ab.y * ac.z - ab.z * ac.y, ab.z * ac.x - ab.x * ac.z, ab.x * ac.y - ab.y * ac.x};
        for (unsigned i = 0; i < 3; i++) {
            const Triple sum = half_get(vertices, corners[i], 1);
            sum_set(vertices, corners[i], (Triple){sum.x + cross.x, sum.y + cross.y, sum.z + cross.z});
        }
    }
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        sum_set(vertices, vertex, (Triple){normal_word(half_get(vertices, vertex, 1)), 0, 0});
    }
}
