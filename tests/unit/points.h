// Seeded points, for tests of where things are.
#pragma once

#include "support.h"

static inline CookVec3 random_point(uint64_t *random, CookBox box) {
    const float x = random_between(random, box.min.x, box.max.x);
    const float y = random_between(random, box.min.y, box.max.y);
    return (CookVec3){x, y, random_between(random, box.min.z, box.max.z)};
}
