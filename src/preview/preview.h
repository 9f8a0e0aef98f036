// Draws a cooked level on the CPU, as the D3D11 module does on a GPU. See docs/rendering.md.
#pragma once

#include "base/cpu.h"
#include "base/jobs.h"
#include "cook/drawing.h"
#include "source/image.h"

// Geometry and textures, loaded for any number of pictures.
typedef struct Preview Preview;

// Loads what these objects need or, with NULL, every object and every texture. Returns NULL when a chunk cannot be
// read. `arena` must be shared between threads, and the level must stay open while the preview is used.
const Preview *preview_open(const CookLevel *level, const CookVisible *visible, Cpu cpu, Worker *worker, Arena *arena,
                            CookError *error);

// Of what it has loaded.
const CookGeometryData *preview_geometry(const Preview *preview, uint32_t geometry);
const CookMip *preview_mip(const Preview *preview, uint32_t texture, uint32_t level);

typedef struct Shot {
    CookFrame frame; // its objects must have been loaded
    uint32_t width, height;
    // Where to draw: width * height pixels each, top row first. Either may be NULL, and the work is then spared.
    uint8_t *rgba;
    uint32_t *objects; // the nearest object that is not blended, or COOK_NONE
} Shot;

// Uses all of the worker's threads, and may itself run in several jobs at once.
void preview_draw(const Preview *preview, const Shot *shot, Worker *worker);

// Every object of a room, or of the level for COOK_NONE.
CookVisible preview_everything(const CookWorld *world, uint32_t room, Arena *arena);

// A loaded room, or the whole level for COOK_NONE, from cook_overview's camera. It may run in several jobs at once.
Image preview_overview(const Preview *preview, uint32_t room, uint32_t width, uint32_t height, Worker *worker,
                       Arena *arena);
