// A whole cook, from a world.xml or a lone ASE file to a pak in memory.
#pragma once

#include "level/pak.h"

typedef enum InputKind {
    INPUT_UNREADABLE,
    INPUT_WORLD,
    INPUT_ASE,
    INPUT_PAK,
} InputKind;

// By its extension or, when that says nothing, by its first bytes. Reports why a file is unreadable.
InputKind pipeline_input_kind(const char *path, Worker *worker, Diagnostics *diagnostics);

// Runs every stage on a build whose settings, arena, worker and diagnostics are set. A fault in one file does not stop
// the others being read, so the pak is only fit to keep if no error was reported. Returns false when there is none.
bool pipeline_run(Pak *pak, Build *build, const char *path, InputKind kind);

// The same, for a build whose world is set too.
bool pipeline_run_world(Pak *pak, Build *build);
