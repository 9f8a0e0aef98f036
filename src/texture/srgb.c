#include "texture/srgb.h"

#include "base/vector.h"

#include <string.h>

// Newton's method. For a value from 0.008 to 1 it starts within a third of the root, and settles in six steps.
static double fifth_root(double value) {
    double root = sqrt(sqrt(value));
    for (int step = 0; step < 7; step++) {
        const double square = root * root;
        root = (4 * root + value / (square * square)) / 5;
    }
    return root;
}

float srgb_to_linear(float encoded) {
    const double value = clamp_float(encoded, 0, 1);
    if (value <= 0.04045) {
        return (float)(value / 12.92);
    }
    const double base = (value + 0.055) / 1.055;
    return (float)(base * base * fifth_root(base * base));
}

void srgb_tables_fill(SrgbTables *tables) {
    size_t start = 0;
    for (int code = 0; code < 256; code++) {
        tables->to_linear[code] = (uint32_t)(srgb_to_linear((float)code / 255) * SRGB_LINEAR_ONE + 0.5F);
        const size_t end = (size_t)(srgb_to_linear(((float)code + 0.5F) / 255) * SRGB_LINEAR_ONE) + 1;
        memset(tables->from_linear + start, code, end - start);
        start = end;
    }
}
