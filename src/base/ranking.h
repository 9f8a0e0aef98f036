// Sorting that gives the same order everywhere.
#pragma once

#include "base/arena.h"

#include <string.h>

// The indices of `keys` from the least key to the greatest. Equal keys keep their order.
uint32_t *rank_keys(const uint64_t *keys, uint32_t count, Arena *arena);

static inline uint64_t key_of_pair(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

// Puts larger sizes first. They are not negative, and only their leading digits count.
static inline uint64_t key_of_size(float size) {
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (uint16_t) ~(bits >> 15);
}

// Puts lesser numbers first, of either sign.
static inline uint64_t key_of_float(float number) {
    number += 0.0F; // -0 ranks with 0
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}
