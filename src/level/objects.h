// The objects of the rooms: their own meshes, and instances of models.
#pragma once

#include "level/build.h"

// Adds a room's objects and instances, with a cloud for each of their meshes. The geometries are in the tables.
void objects_add(Build *build, uint32_t room);

// Once every room has its objects, gives each its bounds and volume, and measures the instances' clouds.
void objects_bound(Build *build);

// The box, and the sphere that the settings choose.
CookVolume culling_volume(const Build *build, const CookBounds *bounds);

// The points of one of a geometry's meshes, as they are stored.
Cloud cloud_of_mesh(const Geometry *geometry, uint32_t mesh);
