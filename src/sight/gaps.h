// The gap between one rim and the tiles that it runs along.
#pragma once

#include "sight/rims.h"

// Part of a rim, from 0 at its start to 1 at its end.
typedef struct Stretch {
    double from, to;
} Stretch;

typedef struct Gap {
    Stretch stretch;
    double width;
} Gap;

// A rim, and what has been measured of it so far.
typedef struct Rim {
    const Tile *tile;
    uint32_t edge;
    Vec3d start, end;
    double length;
    bool is_convex; // it is an outer corner of one object
    bool is_shared; // another tile has it too
    double widest, noise;
    Gap gap;
    Gap wedges;   // wider than rounding, against tiles that touch one of its ends
    Stretch slit; // where rays that pass must skim a face
    Vec3d normal; // of that face
    double depth;
    double spread; // how much wider the gap is at that depth
} Rim;

// Gaps over `widest` are passed over.
Rim rim_of(const Site *site, Tiles tiles, uint32_t edge, double widest);

// `share` is 0 at its start and 1 at its end.
Vec3d rim_point(const Rim *rim, double share);

void rim_measure_against(Rim *rim, const Tile *other);

// Its width is zero when there is none. The zone is not set.
CookCrack rim_crack(const Rim *rim);
