// Every number must read as strtod and a cast would give, through the lexer and through the vector code.
#include "support.h"

#include "source/ase.h"
#include "source/ase_number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_as_strtod(const char *text) {
    const float expected = (float)strtod(text, NULL);
    float value;
    assert_ptr_equal(ase_float(text, &value), text + strlen(text));
    if (value != expected || signbit(value) != signbit(expected)) {
        fail_msg("%s read as %a, not %a", text, (double)value, (double)expected);
    }
}

static void test_forms(void **state) {
    (void)state;
    const char *const forms[] = {"0",
                                 "-0.0000",
                                 "+7",
                                 "12.",
                                 ".5",
                                 "-.25",
                                 "1e5",
                                 "1E+05",
                                 "1.5e-003",
                                 "16777217",
                                 "16777217.0000000001",
                                 "0.70710678118654757",
                                 "1e-45",
                                 "7e-46",
                                 "1.1754942e-38",
                                 "3.4028235e38",
                                 "1e39",
                                 "1e-400",
                                 "1e99999999999",
                                 "0e99",
                                 "000000000000000000000001.5",
                                 "123456789012345678901234567890",
                                 "0.000000000000000000000000000001234567890123456789012"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect_as_strtod(forms[i]);
    }
}

static void test_what_is_not_a_number(void **state) {
    (void)state;
    float value;
    const char *const refused[] = {"", "-", ".", "e5", "1e", "1.5x", "1.2.3", "1,", "1,2,3", "1.5,2", "0x10", "--1"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_null(ase_float(refused[i], &value));
    }
    const char *const not_finite[] = {"nan", "-nan(ind)", "NaN", "inf", "-Infinity", "1.#QNAN", "-1.#IND00", "1,#INF"};
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        value = 0;
        assert_non_null(ase_float(not_finite[i], &value));
        assert_true(isnan(value));
    }
    assert_non_null(ase_float("-12,7500", &value));
    assert_true(value == -12.75F);
}

// Just either side of the midpoint of two floats is where a shortcut would round the wrong way.
static void test_near_midpoints(void **state) {
    (void)state;
    uint64_t seed = 1;
    char text[1200];
    for (int i = 0; i < 100000; i++) {
        const float low = ldexpf(random_between(&seed, 1, 2), (int)(random_next(&seed) % 240) - 140);
        const double middle = ((double)low + nextafterf(low, INFINITY)) / 2;
        snprintf(text, sizeof text, "%.*e", i % 1000 ? 7 + i % 16 : 900, middle);
        expect_as_strtod(text);
    }
}

static char *random_number(char *out, uint64_t *seed, int whole_digits, int fraction_digits) {
    *out = '-';
    out += random_next(seed) & 1;
    for (int i = 0; i < whole_digits + fraction_digits; i++) {
        *out = '.';
        out += i == whole_digits;
        *out++ = (char)('0' + random_next(seed) % 10);
    }
    *out++ = '\t';
    return out;
}

static void test_lists_of_every_width(void **state) {
    Fixture *fixture = *state;
    enum {
        LINES = 60000
    };
    char *text = ARENA_ARRAY(fixture->arena, char, LINES * 220);
    float *expected = ARENA_ARRAY(fixture->arena, float, 3 * LINES);
    char *out = text + sprintf(text, "*GEOMOBJECT { *MESH { *MESH_FACE 0 0 1 2\n");
    uint64_t seed = 2;
    // The same numbers go in a vertex and in a normal, where short ones take another path.
    for (int line = 0; line < LINES; line++) {
        char numbers[80];
        char *end = numbers;
        for (int axis = 0; axis < 3; axis++) {
            const char *start = end;
            end = random_number(end, &seed, 1 + line / 600 % 9, line / 600 / 9);
            expected[3 * line + axis] = (float)strtod(start, NULL);
        }
        *end = '\0';
        out += sprintf(out, "*MESH_VERTEX %d %s\n*MESH_VERTEXNORMAL %d %s\n", line, numbers, line, numbers);
    }
    for (int face = 1; face < LINES; face++) {
        out += sprintf(out, "*MESH_FACE %d %d 0 0\n", face, face);
    }
    memcpy(out, "}}", 3);
    const Input input = input_of_bytes("numbers.ase", bytes_of_text(text));
    for (Cpu cpu = CPU_BASELINE; cpu <= cpu_best(); cpu++) {
        AseFile file;
        assert_true(
            ase_read(&file, &input, &(Settings){.cpu = cpu}, fixture->arena, fixture->worker, &fixture->diagnostics));
        assert_memory_equal(file.meshes->positions, expected, LINES * sizeof(CookVec3));
        for (size_t face = 0; face < LINES; face++) {
            assert_memory_equal(&file.meshes->normals[3 * face], &expected[3 * face], sizeof(CookVec3));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_forms),
        cmocka_unit_test(test_what_is_not_a_number),
        cmocka_unit_test(test_near_midpoints),
        FIXTURE_TEST(test_lists_of_every_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
