// How far a cook has come, and how long each stage took. Every function takes NULL, which records nothing.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct Progress Progress;

// With `drawn`, a stage that runs on past a moment keeps a line up to date on standard error.
Progress *progress_create(Arena *arena, bool drawn);

// Ends the stage in hand and starts the next. NULL starts none, and clears the line.
void progress_stage(Progress *progress, const char *name);

// The stage in hand has `count` more steps, and one step is done. Both are for any thread.
void progress_expect(Progress *progress, uint32_t count);
void progress_step(Progress *progress);

typedef struct StageTime {
    const char *name;
    double seconds;
} StageTime;

typedef LIST(StageTime) StageTimes;

// Of the stages that have ended, in order.
StageTimes progress_times(const Progress *progress);
