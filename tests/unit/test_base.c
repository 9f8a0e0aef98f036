// Arenas, jobs, names, text and diagnostics.
#include "base/guard.h"
#include "base/policy.h"
#include "base/suggestion.h"
#include "support.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static void count_release(void *count) {
    ++*(int *)count;
}

static void rewinding_reuses_memory_and_releases_resources(void **state) {
    Arena *arena = arena_create(((Fixture *)*state)->arena);
    int released = 0;
    arena_defer(arena, count_release, &released);
    const ArenaMark mark = arena_mark(arena);
    const uintptr_t first = (uintptr_t)arena_allocate(arena, 1, 3 << 20);
    assert_int_equal(first % 64, 0);
    arena_defer(arena, count_release, &released);
    arena_rewind(arena, mark);
    assert_int_equal(released, 1);
    assert_int_equal((uintptr_t)arena_allocate(arena, 1, 3 << 20), first);
    arena_defer(arena_create(arena), count_release, &released);
    arena_destroy(arena);
    assert_int_equal(released, 3);
}

static void a_list_keeps_its_items_as_it_grows(void **state) {
    LIST(uint32_t) list = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        LIST_PUSH(((Fixture *)*state)->arena, &list, i * i);
    }
    for (uint32_t i = 0; i < 1000; i++) {
        assert_int_equal(list.items[i], i * i);
    }
}

typedef struct Tally {
    Worker *worker;
    atomic_uint sum;
    size_t failing_index;
} Tally;

static void add_index(void *context, size_t index, Worker *worker) {
    Tally *tally = context;
    arena_allocate(worker->scratch, index == tally->failing_index ? SIZE_MAX : 1, 8);
    tally->sum += (unsigned)index;
}

static void add_row(void *context, size_t index, Worker *worker) {
    (void)index;
    jobs_run(worker, 100, add_index, context);
}

static void add_rows(void *context) {
    jobs_run(((Tally *)context)->worker, 50, add_row, context);
}

static void nested_loops_run_each_job_once(void **state) {
    Tally tally = {((Fixture *)*state)->worker, 0, SIZE_MAX};
    assert_true(guard_run(add_rows, &tally));
    assert_int_equal(tally.sum, 50 * 4950);
}

static void running_out_of_memory_in_a_job_reaches_the_caller(void **state) {
    Tally tally = {((Fixture *)*state)->worker, 0, 60};
    assert_false(guard_run(add_rows, &tally));
    nested_loops_run_each_job_once(state);
}

static void names_keep_their_first_index(void **state) {
    Arena *arena = ((Fixture *)*state)->arena;
    Names names = {0};
    assert_int_equal(names_find(&names, ""), UINT32_MAX);
    for (uint32_t i = 0; i < 3000; i++) {
        assert_int_equal(names_intern(arena, &names, text_format(arena, "%.0u", i % 1000), i), i % 1000);
    }
    assert_int_equal(names_find(&names, ""), 0);
    assert_int_equal(names_find(&names, "999"), 999);
    assert_int_equal(names_find(&names, "1000"), UINT32_MAX);
}

static void text_is_decoded_and_made_safe(void **state) {
    Arena *arena = ((Fixture *)*state)->arena;
    assert_string_equal(text_decode(arena, bytes_of_text("caf\xE9\x81"), "CP1252").data, "caf\u00E9\uFFFD");
    assert_string_equal(text_decode(arena, bytes_of_text("\xB9\xE6"), "CP949").data, "\uBC29");
    assert_string_equal(text_decode(arena, bytes_of_text("c\xE0\x61\x81o"), "CP1258").data, "c\u00E0a\uFFFDo");
    assert_null(text_decode(arena, bytes_of_text("a"), "no-such-page").data);
    assert_string_equal(text_printable(arena, "a\x1B[31m\n\xC2\x9B\xFF\u00E9"), "a\\x1B[31m\\x0A\\xC2\\x9B\\xFF\u00E9");
    assert_string_equal(text_valid(arena, "\n\xED\xA0\x80"), "\n\\xED\\xA0\\x80");
}

static void floats_print_short_and_read_back(void **state) {
    Arena *arena = ((Fixture *)*state)->arena;
    assert_string_equal(text_float(arena, 0.1F), "0.1");
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const float value = random_between(&seed, -1000, 1000);
        assert_true(strtof(text_float(arena, value), NULL) == value);
    }
}

static void only_near_words_are_suggested(void **state) {
    (void)state;
    const Texts words = {(const char *[]){"room", "doors", "textures"}, 3, 3};
    assert_string_equal(nearest_name("romo", words), "room");
    assert_string_equal(nearest_name("Texture", words), "textures");
    assert_null(nearest_name("camera", words));
    assert_null(nearest_name("x", words));
}

static void repeats_fold_into_a_count(void **state) {
    Diagnostics *diagnostics = &((Fixture *)*state)->diagnostics;
    report(diagnostics, CODE_FILE_MISSING, (Place){"a.xml", 1}, "wall", "first");
    report(diagnostics, CODE_FILE_MISSING, (Place){"a.xml", 9}, "wall", "second");
    report(diagnostics, CODE_FILE_MISSING, (Place){"b.xml", 1}, "wall", "another file");
    assert_int_equal(diagnostics->list.count, 2);
    assert_int_equal(diagnostics->list.items[0].count, 2);
    assert_string_equal(diagnostics->list.items[0].message, "first");

    Diagnostic grown = diagnostics->list.items[0];
    for (grown.amount = 7; grown.amount > 5; grown.amount--) {
        diagnostics_add(diagnostics, &grown);
    }
    assert_true(diagnostics->list.items[0].count == 6 && diagnostics->list.items[0].amount == 7);
}

static void only_errors_with_a_repair_can_be_lowered(void **state) {
    (void)state;
    Policy policy = {0};
    assert_false(policy_set(&policy, CODE_FILE_MISSING, SEVERITY_WARNING));
    assert_true(policy_set(&policy, CODE_DOOR_ONE_WAY, SEVERITY_WARNING));
    assert_int_equal(policy_severity(&policy, CODE_DOOR_ONE_WAY), SEVERITY_WARNING);
    policy.warnings_are_errors = true;
    assert_int_equal(policy_severity(&policy, CODE_DOOR_ONE_WAY), SEVERITY_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(rewinding_reuses_memory_and_releases_resources),
        FIXTURE_TEST(a_list_keeps_its_items_as_it_grows),
        FIXTURE_TEST(nested_loops_run_each_job_once),
        FIXTURE_TEST(running_out_of_memory_in_a_job_reaches_the_caller),
        FIXTURE_TEST(names_keep_their_first_index),
        FIXTURE_TEST(text_is_decoded_and_made_safe),
        FIXTURE_TEST(floats_print_short_and_read_back),
        FIXTURE_TEST(only_near_words_are_suggested),
        FIXTURE_TEST(repeats_fold_into_a_count),
        FIXTURE_TEST(only_errors_with_a_repair_can_be_lowered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
