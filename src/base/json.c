#include "base/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

// cJSON's hooks take no context.
static _Thread_local Arena *current;

static void *allocate(size_t size) {
    return arena_allocate(current, size, 1);
}

static void release(void *block) {
    (void)block;
}

Arena *json_use_arena(Arena *arena) {
    Arena *previous = current;
    current = arena;
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
    return previous;
}

cJSON *json_add(cJSON *parent, const char *key, cJSON *item) {
    if (key) {
        cJSON_AddItemToObjectCS(parent, key, item);
    } else {
        cJSON_AddItemToArray(parent, item);
    }
    return item;
}

cJSON *json_text(const char *text) {
    return text ? cJSON_CreateString(text_valid(current, text)) : cJSON_CreateNull();
}

// Numbers go in as text: cJSON prints each one twice and scans it once, and may lose a double's last bit.
cJSON *json_integer(int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    return cJSON_CreateRaw(digits);
}

cJSON *json_float(float value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.17g", (double)value);
    return isfinite(value) ? cJSON_CreateRaw(digits) : cJSON_CreateNull();
}

cJSON *json_floats(const float *values, size_t count) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) {
        json_add(array, NULL, json_float(values[i]));
    }
    return array;
}

cJSON *json_vec3(CookVec3 v) {
    return json_floats((const float[]){v.x, v.y, v.z}, 3);
}

void json_add_box(cJSON *object, CookBox box) {
    json_add(object, "min", json_vec3(box.min));
    json_add(object, "max", json_vec3(box.max));
}
