// cJSON, with its memory in an arena: nothing is deleted, and no call returns NULL for want of memory.
#pragma once

#include "base/arena.h"
#include "cook/types.h"

#include <cJSON.h>

// Where cJSON allocates on this thread from now on. Returns the arena used until now.
Arena *json_use_arena(Arena *arena);

// Adds `item` to an object under `key`, or to an array when `key` is NULL, and returns it. The key is not copied.
cJSON *json_add(cJSON *parent, const char *key, cJSON *item);

// Any bytes: those that are not UTF-8 are spelled out. NULL gives null.
cJSON *json_text(const char *text);
cJSON *json_integer(int64_t value);

// With all its digits, so that it reads back as the same value in a float or a double.
cJSON *json_float(float value);

enum {
    JSON_MOST_FLOATS = 6
};

// An array of a few, as finished text: nothing can be added to it.
cJSON *json_floats(const float *values, size_t count);
cJSON *json_vec3(CookVec3 v);

// Adds "min" and "max".
void json_add_box(cJSON *object, CookBox box);
