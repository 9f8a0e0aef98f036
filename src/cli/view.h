// The camera options, which --visible and --preview share.
#pragma once

#include "cli/session.h"
#include "cook/visibility.h"

typedef struct View {
    ImageSize size; // --size, or the default
    CookCamera camera;
    CookQuery *query; // dies with the session's arena
    const CookVisible *visible;
} View;

// Culls the level as --eye, --look, --fov, --size, --cull, --depth and --shut ask. Without --look the camera sees in
// all directions. Without --eye it is the level's default one at the origin and `visible` is NULL: place it, and run
// the query. Returns false after reporting a mistake.
bool view_from_options(View *view, Session *session, const CookLevel *level);
