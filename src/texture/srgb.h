// The sRGB curve, without libm, whose last digits differ between systems.
#pragma once

#include <stdint.h>

// From 0 to 1; other values are clamped first.
float srgb_to_linear(float encoded);

enum {
    SRGB_LINEAR_ONE = 16383, // fine enough that each of the 256 codes comes back as itself
};

typedef struct SrgbTables {
    uint32_t to_linear[256];
    uint8_t from_linear[SRGB_LINEAR_ONE + 1];
} SrgbTables;

void srgb_tables_fill(SrgbTables *tables);
