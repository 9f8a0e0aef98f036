#include "support.h"

#include <string.h>

int fixture_create(void **state) {
    Arena *arena = arena_create_shared(NULL);
    Fixture *fixture = ARENA_ARRAY(arena, Fixture, 1);
    *fixture = (Fixture){
        .arena = arena,
        .worker = jobs_start(arena, 3),
        .diagnostics = {.arena = arena},
        .settings = {.cpu = cpu_best()},
    };
    *state = fixture;
    return 0;
}

int fixture_destroy(void **state) {
    arena_destroy(((Fixture *)*state)->arena);
    return 0;
}

const Diagnostic *fixture_reported(const Fixture *fixture, Code code) {
    for (uint32_t i = 0; i < fixture->diagnostics.list.count; i++) {
        if (fixture->diagnostics.list.items[i].code == code) {
            return &fixture->diagnostics.list.items[i];
        }
    }
    return NULL;
}

uint64_t random_next(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

float random_between(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)(random_next(state) >> 40) / (float)(1 << 24);
}
