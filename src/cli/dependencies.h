// What a session's output depends on: the files that it read, and folders in which a new file could change it.
#pragma once

#include "cli/session.h"

// A build system knows a folder only by its time, so those that a build writes into are left out: they would start
// a cook on every build.
Texts dependencies_for_build_system(const Session *session);

Texts dependencies_for_watching(const Session *session);
