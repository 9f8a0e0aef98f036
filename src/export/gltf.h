// Writes a cooked level as binary glTF 2.0. It reads the level through the runtime, so it shows what a game gets.
#pragma once

#include "base/jobs.h"
#include "cook/level.h"
#include "export/glb.h"

// Gives the file, in `arena`, which must be shared; or no pieces if it would pass glTF's limit of 4 GB.
// Returns false when a chunk of the level cannot be loaded.
bool gltf_export(GlbPieces *file, const CookLevel *level, Arena *arena, Worker *worker, CookError *error);
