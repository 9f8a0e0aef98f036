// The report's small pictures of rooms and textures.
#pragma once

#include "preview/preview.h"

typedef struct Picture {
    Bytes uri; // that holds it; empty for a room with nothing in it
    uint32_t width, height;
} Picture;

typedef struct Pictures {
    Picture level;
    Picture *rooms, *textures;
} Pictures;

// The preview must hold the whole level, and `arena` be shared.
Pictures pictures_draw(const Preview *preview, const CookWorld *world, Worker *worker, Arena *arena);
