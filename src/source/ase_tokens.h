// What the lexer makes of the text: a stream of tokens in which the lines of a mesh's lists are already binary.
#pragma once

#include "source/ase.h"
#include "source/ase_tags.h"

#include <stdatomic.h>
#include <string.h>

// Memory for one file's tokens and meshes, which any thread may take from. The slab is part of the reading thread's
// scratch, so its pages serve one file after another without new faults.
typedef struct AsePool {
    uint8_t *slab;
    size_t slab_size;
    atomic_size_t used;
    Arena *overflow; // shared
} AsePool;

// Lasts until `scratch` is rewound.
void ase_pool_start(AsePool *pool, Arena *scratch, size_t slab_size);
void *ase_pool_take(AsePool *pool, size_t size);

// A token is followed by `size` bytes. A list's tag is followed by a run: the records of consecutive lines with
// consecutive numbers. Any other tag is followed by its values, as zero-terminated text.
typedef struct AseToken {
    uint32_t tag;   // AseTag
    uint32_t line;  // from 0, within the segment
    uint32_t first; // the number of a run's first record; for a line at fault, its tag
    uint32_t size;
} AseToken;

enum {
    ASE_QUOTED_BYTES = 100 // the most text that is kept of a line at fault
};

// Normals are numbered by corner, as MESH_FACENORMAL announces them: three times the face, and on from there.
// A run that no MESH_FACENORMAL began is numbered ASE_UNNUMBERED or more, and follows the run before it.
#define ASE_UNNUMBERED 0xE0000000U

typedef struct AseNormal {
    CookVec3 direction;
    uint32_t vertex;
} AseNormal;

static inline uint32_t ase_record_size(AseTag list) {
    static const uint8_t sizes[ASE_LIST_COUNT] = {
        [ASE_TAG_MESH_VERTEX] = sizeof(CookVec3),  [ASE_TAG_MESH_TVERT] = sizeof(AseUv),
        [ASE_TAG_MESH_VERTCOL] = sizeof(CookVec3), [ASE_TAG_MESH_VERTEXNORMAL] = sizeof(AseNormal),
        [ASE_TAG_MESH_FACE] = sizeof(AseFace),     [ASE_TAG_MESH_TFACE] = sizeof(AseCorners),
        [ASE_TAG_MESH_CFACE] = sizeof(AseCorners),
    };
    return sizes[list];
}

typedef struct AseWriter {
    uint8_t *out;
    uint8_t *limit;  // while `out` is below this, there is room for any record and for the token that ends the block
    AseTag run_tag;  // ASE_TAG_UNKNOWN when no run is open
    uint32_t number; // that would continue the run
    uint32_t line;
    AseToken *run;
    AsePool *pool;
    size_t block_size;
} AseWriter;

AseWriter ase_writer(AsePool *pool, size_t block_size);

// Ends the open run, if any.
void ase_end_run(AseWriter *writer);
void ase_start_run(AseWriter *writer, AseTag list, uint32_t number);
void ase_write_token(AseWriter *writer, AseTag tag, uint32_t first, const char *text, size_t length);

// Opens the run that a line of a list belongs to, unless it is open. `number` is the line's first value.
static inline void ase_seek_line(AseWriter *writer, AseTag tag, uint32_t number) {
    if (tag == ASE_TAG_MESH_FACENORMAL) {
        tag = ASE_TAG_MESH_VERTEXNORMAL;
        number *= 3;
    } else if (tag == ASE_TAG_MESH_VERTEXNORMAL) {
        number = writer->run_tag == tag ? writer->number : ASE_UNNUMBERED;
    }
    if (tag != writer->run_tag || number != writer->number || writer->out >= writer->limit) {
        ase_start_run(writer, tag, number);
    }
}

// Where the open run's next record goes. Sixteen bytes may be written there, even if the record is smaller.
static inline void *ase_add_record(AseWriter *writer) {
    void *record = writer->out;
    writer->out += ase_record_size(writer->run_tag);
    writer->number++;
    return record;
}

// The tokens of one stretch of whole lines, up to an ASE_TOKEN_END.
typedef struct AseSegment {
    AseToken *tokens; // may be a jump
    uint32_t line_count;
} AseSegment;

// `token`, or the one that it jumps to.
static inline AseToken *ase_landing(AseToken *token) {
    if (token->tag == ASE_TOKEN_JUMP) {
        memcpy(&token, token + 1, sizeof(void *));
    }
    return token;
}

static inline AseToken *ase_next_token(AseToken *token) {
    return ase_landing((AseToken *)((uint8_t *)(token + 1) + token->size));
}
