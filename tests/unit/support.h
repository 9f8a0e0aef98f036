// What every unit test includes: cmocka, and a fixture with an arena, threads and a list of diagnostics.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/diagnostics.h"
#include "base/jobs.h"
#include "base/settings.h"

typedef struct Fixture {
    Arena *arena; // shared
    Worker *worker;
    Diagnostics diagnostics;
    Settings settings;
} Fixture;

int fixture_create(void **state);
int fixture_destroy(void **state);

// A test whose `*state` is a fresh Fixture.
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_create, fixture_destroy)

// The first diagnostic with this code, or NULL.
const Diagnostic *fixture_reported(const Fixture *fixture, Code code);

// SplitMix64, for seeded inputs that are the same everywhere.
uint64_t random_next(uint64_t *state);
float random_between(uint64_t *state, float low, float high);
