// Stands in the level and looks round, with fixed seeds. Every finding comes from a view that a person could have.
#pragma once

#include "sight/tracer.h"

typedef struct Eyes {
    CookVec3 *items;
    uint32_t count;
} Eyes;

typedef struct Surveyor {
    const Site *site;
    Arena *arena;
    Tracer tracer;
    uint64_t random;
    uint32_t eyes_in_room;      // at most
    const bool *has_air;        // for each room
    struct EyeSearch *searches; // for each room
} Surveyor;

// The site must have been made after the tables of cook/sight.h. The rooms share about `eye_count` eyes.
Surveyor surveyor_create(const Site *site, uint32_t eye_count, Arena *arena);

// One for a job of its own, with other seeds and a part of the effort. It shares what has been prepared for rays.
Surveyor surveyor_for_job(const Surveyor *surveyor, uint32_t job, Arena *arena);

// Points at eye height over a room's floors, half of them near its openings. There may be none.
Eyes surveyor_eyes(Surveyor *surveyor, uint32_t room);

// The first `wanted` of them, or all if they are fewer. Each costs some rays, and a witness is often among the first.
Eyes surveyor_first_eyes(Surveyor *surveyor, uint32_t room, uint32_t wanted);

// A point of the box, with few digits. It is the one that a message will print.
CookVec3 surveyor_point(Surveyor *surveyor, CookBox box);
CookVec3 surveyor_rounded(const Surveyor *surveyor, CookVec3 point);

// The room whose air a point is in, or COOK_NONE. The whole box stands in for the air of a room that has none.
uint32_t surveyor_air_at(const Surveyor *surveyor, CookVec3 point);

typedef struct Witness {
    CookVec3 eye, look;
    uint32_t object; // that is seen there
} Witness;

static inline Ray ray_towards(CookVec3 eye, CookVec3 look) {
    return (Ray){eye, vec3_sub(look, eye), FLT_MAX};
}

// The command that draws a view. `options` is "", or more for it that starts with a space.
const char *surveyor_command(const Surveyor *surveyor, CookVec3 eye, CookVec3 look, const char *options);
