// Folders for tests that need real files.
#pragma once

#include "support.h"

// A new, empty folder with a name that is not ASCII. It is removed with the fixture.
const char *scratch_folder(Fixture *fixture);

// Writes `text` to folder/name, making the folders on the way, and returns that path.
const char *scratch_write(Fixture *fixture, const char *folder, const char *name, const char *text);

// The whole of a file that must exist.
const char *scratch_read(Fixture *fixture, const char *path);
