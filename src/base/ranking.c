#include "base/ranking.h"

// A radix sort, which passes over the bytes that all keys share.
uint32_t *rank_keys(const uint64_t *keys, uint32_t count, Arena *arena) {
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t *spare = ARENA_ARRAY(arena, uint32_t, count);
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        differing |= keys[i] ^ keys[0];
    }
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0) {
            continue;
        }
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[(keys[i] >> shift & 255) + 1]++;
        }
        for (unsigned digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < count; i++) {
            spare[starts[keys[order[i]] >> shift & 255]++] = order[i];
        }
        uint32_t *const sorted = spare;
        spare = order;
        order = sorted;
    }
    return order;
}
