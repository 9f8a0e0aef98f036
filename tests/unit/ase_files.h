// Comparing what the ASE reader gives, and checking posed meshes against their volumes.
#pragma once

#include "cook/pose.h"
#include "source/ase.h"

// Bit for bit, in the positions, faces, UVs, colours and normals.
bool ase_meshes_equal(const AseFile *a, const AseFile *b);
bool ase_scenes_equal(const AseScene *a, const AseScene *b);

// Whether every index of every mesh is in range.
bool ase_indices_fit(const AseFile *file);

bool volume_holds(const CookVolume *volume, CookVec3 point);
