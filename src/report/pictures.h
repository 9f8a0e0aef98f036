// The report's small pictures of rooms and textures.
#pragma once

#include "base/cpu.h"
#include "base/jobs.h"
#include "cook/level.h"

typedef struct Picture {
    Bytes file; // empty for a room with nothing in it
    const char *media_type;
    uint32_t width, height;
} Picture;

typedef struct Pictures {
    Picture level;
    Picture *rooms, *textures;
} Pictures;

// Leaves every geometry and texture of the level loaded. `arena` must be shared.
bool pictures_draw(Pictures *pictures, CookLevel *level, Cpu cpu, Worker *worker, Arena *arena, CookError *error);
