#include "support.h"

#include "level/fingerprint.h"

enum {
    SIZE = (5 << 20) + 1234, // several jobs, and a last block that is not whole
};

static uint8_t *noise(Arena *arena) {
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, SIZE);
    uint64_t seed = 1;
    for (size_t i = 0; i < SIZE; i++) {
        bytes[i] = (uint8_t)random_next(&seed);
    }
    return bytes;
}

static XXH128_hash_t hash_of(const Fixture *fixture, const uint8_t *bytes, size_t size) {
    Input input = input_of_bytes("noise", (Bytes){bytes, size});
    XXH128_hash_t hash;
    assert_int_equal(fingerprint_finish(fingerprint_start(&input, fixture->arena), &hash, fixture->worker), 0);
    return hash;
}

static void any_reads_give_the_bytes_and_the_same_hash(void **state) {
    const Fixture *fixture = *state;
    const uint8_t *bytes = noise(fixture->arena);
    uint8_t *buffer = ARENA_ARRAY(fixture->arena, uint8_t, SIZE);
    Input input = input_of_bytes("noise", (Bytes){bytes, SIZE});
    Fingerprint *fingerprint = fingerprint_start(&input, fixture->arena);
    uint64_t seed = 2;
    for (int i = 0; i < 60; i++) {
        const size_t size = random_next(&seed) % (2U << i % 20);
        const size_t offset = i % 7 ? random_next(&seed) % (SIZE - size) : SIZE - size;
        assert_int_equal(input_read(&input, offset, buffer, size), 0);
        assert_memory_equal(buffer, bytes + offset, size);
    }
    assert_int_equal(input_read(&input, SIZE - 1, buffer, 2), INPUT_CUT_SHORT);
    XXH128_hash_t hash;
    assert_int_equal(fingerprint_finish(fingerprint, &hash, fixture->worker), 0);
    assert_true(XXH128_isEqual(hash, hash_of(fixture, bytes, SIZE)));
}

static void every_part_and_the_size_count(void **state) {
    const Fixture *fixture = *state;
    uint8_t *bytes = noise(fixture->arena);
    const XXH128_hash_t whole = hash_of(fixture, bytes, SIZE);
    const size_t places[] = {0, 8191, 8192, 256 << 10, (2 << 20) - 1, 2 << 20, SIZE - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_false(XXH128_isEqual(whole, hash_of(fixture, bytes, places[i])));
        bytes[places[i]] ^= 1;
        assert_false(XXH128_isEqual(whole, hash_of(fixture, bytes, SIZE)));
        bytes[places[i]] ^= 1;
    }
}

static void a_change_that_a_reader_saw_is_caught_even_if_it_is_undone(void **state) {
    const Fixture *fixture = *state;
    uint8_t *bytes = noise(fixture->arena);
    Input input = input_of_bytes("noise", (Bytes){bytes, SIZE});
    Fingerprint *fingerprint = fingerprint_start(&input, fixture->arena);
    XXH128_hash_t hash;
    assert_int_equal(fingerprint_finish(fingerprint, &hash, fixture->worker), 0);
    uint8_t seen;
    bytes[70001] ^= 1;
    assert_int_equal(input_read(&input, 70001, &seen, 1), 0);
    bytes[70001] ^= 1;
    assert_int_equal(fingerprint_finish(fingerprint, &hash, fixture->worker), INPUT_CHANGED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(any_reads_give_the_bytes_and_the_same_hash),
        FIXTURE_TEST(every_part_and_the_size_count),
        FIXTURE_TEST(a_change_that_a_reader_saw_is_caught_even_if_it_is_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
