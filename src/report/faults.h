// Ties each finding to the rooms that it is about, so that the report can mark it on them.
#pragma once

#include "check/finding.h"
#include "level/build.h"

typedef struct Fault {
    const Diagnostic *diagnostic;
    Severity severity;
    const char *message;
    uint32_t rooms[2]; // two for a door, one for a room, and COOK_NONE for the rest
} Fault;

typedef LIST(Fault) Faults;

// `build` is NULL for a pak.
Faults faults_locate(Findings findings, const CookWorld *world, const Build *build, Arena *arena);
