// Whole cooks for unit tests.
#pragma once

#include "cook/level.h"
#include "scratch.h"

// As scratch_write, for any bytes.
const char *fixture_write(Fixture *fixture, const char *folder, const char *name, Bytes content);

// The pak of a world.xml or an ASE file, under the fixture's settings. Fails the test on an error with no repair.
Bytes fixture_cook(Fixture *fixture, const char *path);

// Closes with the fixture.
CookLevel *fixture_open(Fixture *fixture, Bytes pak);

// Two rooms with a door between them, of a few triangles each. Both use one texture, and room 1 has a second.
Bytes fixture_small_pak(Fixture *fixture);

// The pak with `payload` in place of that of chunk `index`, and every size and checksum made right again.
Bytes pak_with_payload(Fixture *fixture, Bytes pak, uint32_t index, Bytes payload);
Bytes pak_payload(Fixture *fixture, Bytes pak, uint32_t index);
