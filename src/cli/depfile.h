// The Make rule that tells a build system which files an output was made from.
#pragma once

#include "base/diagnostics.h"

// Whether both Make and Ninja can read this name.
bool depfile_carries(const char *path);

// Each input also gets an empty rule, so that deleting it recooks and does not stop the build. Reports the names that
// Make or Ninja will not follow.
const char *depfile_text(Arena *arena, const char *target, Texts inputs, Diagnostics *diagnostics);
