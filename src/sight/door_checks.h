// The doors of world.xml against the openings that were found. A door that agrees with them costs no ray.
#pragma once

#include "sight/surveyor.h"

enum {
    DOOR_CHECK_EYES = 4096
};

// Whether someone in one of two rooms sees the other through one of their openings, by a ray that misses all that
// are stated.
bool door_witness(Surveyor *surveyor, CookRange openings, Witness *witness);

// Reports `door-missing`, `door-blocked` and `door-box-too-small`. `structure` is as structure_find gives it.
// `arena` must be shared between threads.
void door_checks_run(const Site *site, const Facet *const *structure, Worker *worker, Arena *arena,
                     Diagnostics *diagnostics);
