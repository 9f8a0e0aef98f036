// Checks the structure of a world, apart from its checksum, so that it is safe to index.
#pragma once

#include "cook/level.h"

#include <math.h>

// Each returns NULL, or what is wrong, such as "a draw's material". Those after the first may assume that the
// strings end in a zero byte, and that the ones listed before them have passed.
const char *cook_validate_world(const CookWorld *world);
const char *cook_validate_materials(const CookWorld *world);
const char *cook_validate_geometries(const CookWorld *world);
const char *cook_validate_scene(const CookWorld *world); // after the rooms and objects
const char *cook_validate_sight(const CookWorld *world);

static inline bool range_fits(CookRange range, uint32_t count) {
    return range.first <= count && range.count <= count - range.first;
}

static inline bool index_or_none_fits(uint32_t index, uint32_t count) {
    return index < count || index == COOK_NONE;
}

static inline bool string_fits(const CookWorld *world, CookString text) {
    return text < world->string_bytes;
}

// For a member that is made of floats alone.
#define ALL_FINITE(member) floats_are_finite((const float *)&(member), sizeof(member))

static inline bool floats_are_finite(const float *values, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(float); i++) {
        if (!isfinite(values[i])) {
            return false;
        }
    }
    return true;
}
