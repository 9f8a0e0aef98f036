// Lines that differ only in their digits have the same shape, and a file has few shapes. Each is learned from what
// the lexer found in one line, and says how to read the others.
#pragma once

#include "source/ase_lexer.h"

enum {
    ASE_HALF = 64, // a line is matched in one or two parts of this size
    ASE_LONGEST_SHAPE = 2 * ASE_HALF,
    ASE_GATHERED_DIGITS = 8,
    ASE_SLOT_BITS = 12,
    ASE_PROBES = 4,
};

// How to pull four integers out of a line: where each starts, and where its digits are in the 16 bytes from there.
typedef struct AseGather {
    int8_t places[4][ASE_GATHERED_DIGITS]; // right-aligned; a negative one gives a zero
    uint8_t starts[4];
} AseGather;

// A byte fits when it is at most `range` above `low`.
typedef struct AsePattern {
    uint8_t low[ASE_HALF], range[ASE_HALF];
} AsePattern;

// The tokens of a plain line, with where their text is in it.
typedef struct AseScript {
    uint8_t count;
    struct {
        uint8_t tag, start, length;
    } tokens[ASE_PLAIN_TOKENS];
} AseScript;

// Most lines need only the first half and the cache line that starts with `numbers`.
typedef struct AseShape {
    _Alignas(64) AsePattern halves[2];
    AseGather numbers;       // the last digits of three values, and the record's number
    AseTag tag;              // ASE_TAG_UNKNOWN for a plain line
    uint8_t length;          // with the line feed
    bool wide;               // its values have too many digits for floats, and are worked out in doubles
    float short_divisors[4]; // a power of ten, with the value's sign
    union {
        AseGather more; // the earlier digits of wide values; or a face's three smoothing groups and material id
        AseScript script;
    };
    double divisors[4];
} AseShape;

// A hash table, for one thread at a time. A shape is among the ASE_PROBES slots from its hash, before any NULL.
typedef struct AseShapes {
    const AseShape *slots[(1 << ASE_SLOT_BITS) + ASE_PROBES];
    uint32_t count, capacity;
    AseShape shapes[];
} AseShapes;

typedef struct AseLine {
    const char *text;
    size_t length; // with the line feed; any length past ASE_LONGEST_SHAPE stands for all of them
    size_t hash;   // of ASE_SLOT_BITS
} AseLine;

AseShapes *ase_shapes_create(Arena *arena, uint64_t text_size);

// Adds the shape of a line, unless the line is too irregular to have one. It may drop the shapes before.
void ase_shapes_learn(AseShapes *shapes, const AseLine *line, const AseFields *fields);
