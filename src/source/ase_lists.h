// Joins the runs of each mesh's lists into whole arrays, and checks every index. A list that is one run stays in place.
#pragma once

#include "source/ase_tokens.h"

typedef struct AseRun {
    uint8_t *records;
    uint32_t first, count; // as numbered in the file
    uint32_t line;         // of the first record
    uint32_t position;     // of the first record in the joined list
} AseRun;

typedef struct AseMeshDraft {
    uint32_t node;
    uint32_t line;
    uint32_t stated_positions, stated_faces; // 0 when the file does not say
    CookRange runs[ASE_LIST_COUNT];
} AseMeshDraft;

typedef struct AseDrafts {
    LIST(AseMeshDraft) meshes;
    LIST(AseRun) runs[ASE_LIST_COUNT]; // in file order; none is empty
} AseDrafts;

// Sets the meshes of `file`, whose path and scene are set. Returns false, having reported why, when one is unusable.
bool ase_join_lists(AseFile *file, const AseDrafts *drafts, AsePool *pool, Worker *worker, Diagnostics *diagnostics);
