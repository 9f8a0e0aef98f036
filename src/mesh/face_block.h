// A vector at each corner of some faces, laid out so that the compiler can vectorise a loop over them.
#pragma once

#include "source/ase.h"

#define BLOCK_FACES 64
#define VECTOR_FACES 4

typedef struct FaceBlock {
    float x[3][BLOCK_FACES], y[3][BLOCK_FACES], z[3][BLOCK_FACES];
} FaceBlock;

static inline void face_block_set(FaceBlock *block, size_t slot, unsigned corner, CookVec3 value) {
    block->x[corner][slot] = value.x;
    block->y[corner][slot] = value.y;
    block->z[corner][slot] = value.z;
}

static inline CookVec3 face_block_at(const FaceBlock *block, size_t slot, unsigned corner) {
    return (CookVec3){block->x[corner][slot], block->y[corner][slot], block->z[corner][slot]};
}

// Fills a slot with the positions of one face.
static inline void face_block_gather(FaceBlock *block, size_t slot, const AseMesh *mesh, size_t face) {
    for (unsigned corner = 0; corner < 3; corner++) {
        face_block_set(block, slot, corner, mesh->positions[mesh->faces[face].positions.index[corner]]);
    }
}

// Adds faces with no area up to a whole number of vectors, so that no scalar code is needed. Returns the new count.
static inline uint32_t face_block_pad(FaceBlock *block, uint32_t count) {
    for (; count % VECTOR_FACES; count++) {
        for (unsigned corner = 0; corner < 3; corner++) {
            face_block_set(block, count, corner, (CookVec3){0});
        }
    }
    return count;
}
