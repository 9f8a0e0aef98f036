// Finds the files that a level names, however the artist's machine spelled them. For one thread.
#pragma once

#include "base/settings.h"
#include "source/world.h"

typedef struct Finder Finder;

Finder *finder_create(Arena *arena, const World *world, const Settings *settings, Diagnostics *diagnostics);

// A path written in world.xml, with either slash and any letter case. Reports, and returns NULL, on a miss.
const char *finder_world_file(Finder *finder, const char *written, Place place);

// The image for a material's map, where `place` is in the ASE file. `material_name` may be NULL; if it looks like
// a path, it is tried when `bitmap` finds nothing. Reports `texture-missing` or `texture-ambiguous` and returns NULL
// when there is no single answer. A NULL `bitmap` tries the name alone, and a miss is then no fault.
const char *finder_texture(Finder *finder, const char *bitmap, const char *material_name, Place place);

// A found path as the pak stores it: relative to the level's folder, whatever the current folder is. One under
// a search path or a remap outside the level starts with ".../" and that folder's name.
const char *finder_stored_path(Finder *finder, const char *path);

// The folders whose contents decided an answer, as absolute paths: a new file in one of them may change it.
Texts finder_folders_read(const Finder *finder);
