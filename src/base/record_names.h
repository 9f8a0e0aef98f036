// How the values of a pak's enumerations are spelled for users.
#pragma once

#include <stdint.h>

// Of a validated CookMethod.
static inline const char *method_name(uint32_t method) {
    static const char *const names[] = {"opaque", "cut-out", "blended"};
    return names[method];
}

// Of a validated CookBounding.
static inline const char *bounding_name(uint32_t bounding) {
    static const char *const names[] = {"static", "static-subtree", "dynamic"};
    return names[bounding];
}
