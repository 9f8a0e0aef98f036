// What is wrong with one mesh: found on its thread while it is cooked, and reported afterwards in file order.
#pragma once

#include "mesh/normals.h"
#include "mesh/topology.h"

typedef struct Flaws {
    Tally dropped;
    NormalRepairs normals;
    Topology topology;          // only under EFFORT_CHECK
    uint32_t unmapped_material; // one that has a bitmap, on a mesh with no UVs; or COOK_NONE
    bool lost_to_grid;
    bool has_stray;
    CookVec3 stray;       // in the source's axes
    float stray_distance; // from the rest
    float farthest;       // its largest coordinate, if that is too large for a mesh of its size; or 0
} Flaws;

// Fills in all but `normals`. `box` holds the surface's points, if it kept any.
void flaws_find(Flaws *flaws, const Surface *surface, CookBox box);

void flaws_report(const Flaws *flaws, const AseFile *file, const AseMesh *mesh, Diagnostics *diagnostics);
