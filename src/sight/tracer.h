// Shoots rays at the level's opaque triangles, props included. What moves is not there.
// A tracer is for one thread, but copies of it may be used on others.
#pragma once

#include "sight/ray_tree.h"
#include "sight/site.h"

typedef struct Tracer {
    const Site *site;
    Arena *arena; // shared between threads
    BoxTree objects;
    RayTree objects_for_rays;
    _Atomic(const struct Target *) *targets; // one for each object, prepared when a ray first comes near it
    // How many more objects its rays may enter. After that they all miss, and a miss accuses nothing.
    uint64_t effort_left;
} Tracer;

Tracer tracer_create(const Site *site, Arena *arena);

typedef struct Hit {
    uint32_t object, room; // both COOK_NONE for a miss
    float t;
    CookVec3 normal;
    uint32_t material;
} Hit;

// The first face that looks at the ray, passing through the object `ignored`, which may be COOK_NONE.
Hit tracer_shoot(Tracer *tracer, Ray ray, uint32_t ignored);

// The same, when only a hit in `room` is of interest: the ray is followed no farther than that room's box.
Hit tracer_shoot_at_room(Tracer *tracer, Ray ray, uint32_t room);

// The material of the first see-through face that the ray crosses, from either side; or COOK_NONE.
uint32_t tracer_find_pane(Tracer *tracer, Ray ray);

// Whether the ray and a small bundle round it all hit `room`, which may be COOK_NONE. No crack lets all of them by.
bool tracer_confirm(Tracer *tracer, Ray ray, uint32_t room);
