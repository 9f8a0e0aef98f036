// How the values of a pak's enumerations are spelled for users.
#pragma once

#include "base/text.h"

// In the order of CookAxes, CookAddress and CookFilter, as the tables of options and attributes list a choice.
#define AXES_NAMES "source|d3d|gl"
#define ADDRESS_NAMES "wrap|mirror|clamp|border|mirror-once"
#define FILTER_NAMES "linear|point|anisotropic|bilinear"

// Of a validated value.
static inline const char *choice_name(Arena *arena, const char *names, uint32_t value) {
    return text_split(arena, names, "|").items[value];
}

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
