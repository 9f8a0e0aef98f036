// Ties each finding to the rooms that it is about, so that the report can mark it on them.
#pragma once

#include "base/policy.h"
#include "level/build.h"

typedef struct Fault {
    const Diagnostic *diagnostic;
    Severity severity;
    uint32_t rooms[2]; // two for a door, one for a room, and COOK_NONE for the rest
} Fault;

typedef LIST(Fault) Faults;

// Fills in `rooms`. `build` is NULL for a pak.
void faults_locate(Faults *faults, const CookWorld *world, const Build *build, Arena *arena);
