// A path as a level spells it, taken apart. It may come from any system, so both slashes separate names.
#pragma once

#include "source/folders.h"

typedef struct WrittenPath {
    const char **names; // none is empty, "." or ".."; a drive such as "C:" is one of them
    uint32_t count;
    uint32_t ups;    // the ".." that come before the names
    uint32_t first;  // the first name after any drive, and after the "base" of "//base/"
    bool has_drive;  // anywhere: some exporters write "\\base\C:\art"
    const char *top; // "/" or "C:/" when it is an absolute path on this system; otherwise NULL
} WrittenPath;

WrittenPath written_path(Arena *arena, const char *text);

// Its names from `first` on, with slashes between them.
const char *written_path_tail(Arena *arena, const WrittenPath *path, uint32_t first);

// Where its ".." lead from `folder`.
Folder *written_path_origin(Folders *folders, const WrittenPath *path, Folder *folder);
