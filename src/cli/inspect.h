// The parts of --inspect.
#pragma once

#include "cli/session.h"

typedef struct Inspection {
    Session *session;
    CookLevel *level;
    const CookWorld *world;
    bool *shows_room, *shows_object; // what --room and --object leave
    bool *shows_material;            // those that the shown objects use
} Inspection;

// Each prints its table or, when the session has JSON, adds to that.
void inspect_rooms(const Inspection *inspection);
void inspect_scene(const Inspection *inspection);
void inspect_openings(const Inspection *inspection);
void inspect_spheref(const Inspection *inspection);
void inspect_textures(const Inspection *inspection);
