#include "runtime/geometry_predictor.h"

static uint32_t index_at(const Predictor *predictor, uint32_t corner) {
    return predictor->index_size == 2 ? ((const uint16_t *)predictor->indices)[corner]
                                      : ((const uint32_t *)predictor->indices)[corner];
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
            corners[i] = index_at(predictor, predictor->corner + i);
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
