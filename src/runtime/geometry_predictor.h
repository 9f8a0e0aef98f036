// The guesses that a mesh on a grid is stored as differences from. The encoder and the decoder make the same ones.
#pragma once

#include "cook/geometry.h"

#define REMEMBERED_EDGES 256

// A vertex is guessed to be a + b - opposite, which completes the parallelogram on a neighbouring triangle (Touma and
// Gotsman, "Triangle Mesh Compression", 1998).
typedef struct Parents {
    uint32_t a, b, opposite;
} Parents;

typedef struct IndexList {
    const void *items; // in which vertices first appear in order
    uint32_t count;
    uint32_t size; // of one: 2 or 4 bytes
} IndexList;

// Zero all but `indices` to begin.
typedef struct Predictor {
    IndexList indices;
    uint32_t corner;
    uint32_t vertex;
    Parents edges[REMEMBERED_EDGES]; // each from a to b, with the third corner of its triangle
} Predictor;

// The parents of the next `count` vertices, each of which must be among the indices. Those of vertex 0 mean nothing.
void cook_predict_vertices(Predictor *predictor, Parents *parents, uint32_t count);

// Guesses normals from the triangles around them. Each vertex is the six words of a CookVertex, with its position in
// steps of the grid. The guess replaces its normal's word, and its UVs are spoilt.
void cook_predict_normals(IndexList indices, void *vertices, uint32_t vertex_count);
