#include "base/json.h"

#include "base/decimal.h"
#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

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
    char text[DECIMAL_TEXT_SIZE];
    decimal_write(text, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
    return cJSON_CreateRaw(text);
}

// What "%.17g" gives. Returns the end of the text.
static char *write_float(char *text, float value) {
    const double size = fabs((double)value);
    if (size != 0 && !(size >= 1e-4 && size < 1e16)) {
        return text + (isfinite(value) ? snprintf(text, DECIMAL_TEXT_SIZE, "%.17g", (double)value)
                                       : snprintf(text, DECIMAL_TEXT_SIZE, "null"));
    }
    // A float of this size has no bit below 2^-40, so its fraction is exact in that unit.
    const uint64_t one = 1ULL << 40;
    uint64_t digits = (uint64_t)size;
    uint64_t fraction = (uint64_t)((size - (double)digits) * (double)one);
    int decimals = 0;
    for (; fraction > 0 && digits < 10000000000000000ULL; decimals++) {
        digits = digits * 10 + fraction * 10 / one;
        fraction = fraction * 10 % one;
    }
    digits += fraction + digits % 2 > one / 2; // a tie goes to the even digit
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    return decimal_write(text, signbit(value), digits, decimals);
}

cJSON *json_float(float value) {
    char text[DECIMAL_TEXT_SIZE];
    write_float(text, value);
    return cJSON_CreateRaw(text);
}

cJSON *json_floats(const float *values, size_t count) {
    assert(count <= JSON_MOST_FLOATS);
    char text[JSON_MOST_FLOATS * DECIMAL_TEXT_SIZE] = "[";
    char *end = text + 1;
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            *end++ = ',';
            *end++ = ' ';
        }
        end = write_float(end, values[i]);
    }
    memcpy(end, "]", sizeof "]");
    return cJSON_CreateRaw(text);
}

cJSON *json_vec3(CookVec3 v) {
    return json_floats((const float[]){v.x, v.y, v.z}, 3);
}

void json_add_box(cJSON *object, CookBox box) {
    json_add(object, "min", json_vec3(box.min));
    json_add(object, "max", json_vec3(box.max));
}
