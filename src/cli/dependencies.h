// What a session's output depends on: the files that it read, and folders in which a new file could change it.
#pragma once

#include "cli/session.h"

// A build system sees a folder change with any file in it, and would cook too often. So it is given folders only
// while a file is missing.
Texts dependencies_for_build_system(const Session *session);

Texts dependencies_for_watching(const Session *session);
