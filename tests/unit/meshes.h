// Builds meshes as the ASE reader would give them, cooks them, and decodes the result as a game would.
#pragma once

#include "support.h"

#include "cook/level.h"
#include "mesh/geometry.h"

#define DRAFT_MATERIALS 3

// A file of one mesh. Material 0 has the others as its submaterials, so a face's id picks material 1 + id % 3.
typedef struct Draft {
    Fixture *fixture;
    AseNode node;
    AseMaterial materials[1 + DRAFT_MATERIALS];
    LIST(CookVec3) positions, normals, colours;
    LIST(AseFace) faces;
    LIST(AseUv) uvs;
    LIST(AseCorners) uv_faces, colour_faces;
} Draft;

typedef struct Decoded {
    Geometry geometry;
    CookGeometry record;
    CookWorld world; // the geometry's tables alone
    Bytes payload;
    CookGeometryData data;
} Decoded;

Draft *draft_create(Fixture *fixture);

#define DRAFT_ADD(draft, list, ...) LIST_PUSH((draft)->fixture->arena, &(draft)->list, __VA_ARGS__)

// Two triangles, with the corners counter-clockwise.
void draft_quad(Draft *draft, uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t smoothing);

// From -1 to 1, with these smoothing groups on its sides: -X, +X, -Y, +Y, -Z, +Z.
Draft *draft_cube(Fixture *fixture, const uint32_t smoothing[6]);

// A smooth sheet of `size` by `size` unit squares facing +Z, with UVs equal to X and Y.
Draft *draft_sheet(Fixture *fixture, uint32_t size);

AseMesh draft_mesh(const Draft *draft);

// Asserts that the tables are valid and that the payload decodes.
const Decoded *cook_meshes(const Draft *scene, const AseMesh *meshes, uint32_t count);
const Decoded *cook_draft(const Draft *draft);

// The vertex at one corner of a mesh.
CookVertex decoded_corner(const Decoded *decoded, uint32_t mesh, uint32_t corner);

// Where the triangle that starts at this corner of the first mesh faces.
CookVec3 decoded_facing(const Decoded *decoded, uint32_t corner);

void assert_direction(CookDirection packed, CookVec3 expected);
