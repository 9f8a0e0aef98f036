// Guesses each vertex of a mesh from earlier ones, by completing the parallelogram on a neighbouring triangle (Touma
// and Gotsman, "Triangle Mesh Compression", 1998). The encoder and the decoder make the same guesses.
#pragma once

#include "cook/geometry.h"

#define REMEMBERED_EDGES 256

// The guess is a + b - opposite.
typedef struct Parents {
    uint32_t a, b, opposite;
} Parents;

// Zero all but the first two members to begin.
typedef struct Predictor {
    const void *indices; // in which vertices appear in order
    uint32_t index_size;
    uint32_t corner;
    uint32_t vertex;
    Parents edges[REMEMBERED_EDGES]; // each from a to b, with the third corner of its triangle
} Predictor;

// The parents of the next `count` vertices, each of which must be among the indices. Those of vertex 0 mean nothing.
void cook_predict_vertices(Predictor *predictor, Parents *parents, uint32_t count);
