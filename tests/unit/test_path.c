#include "support.h"

#include "base/path.h"

static void test_parts(void **state) {
    Arena *arena = ((Fixture *)*state)->arena;
    static const char *const cases[][4] = {
        // path, folder, name, extension
        {"wall.tga", "", "wall.tga", ".tga"},
        {"art/old.v2/wall", "art/old.v2", "wall", ""},
        {"art//wall.bak.TGA", "art", "wall.bak.TGA", ".TGA"},
        {"/wall.tga", "/", "wall.tga", ".tga"},
        {"art/.hidden", "art", ".hidden", ""},
        {"../..", "..", "..", ""},
        {"art/", "art", "", ""},
        {"", "", "", ""},
#ifdef _WIN32
        {"C:\\art\\wall.tga", "C:/art", "wall.tga", ".tga"},
        {"C:\\wall.tga", "C:/", "wall.tga", ".tga"},
#else
        {"art\\wall.tga", "", "art\\wall.tga", ".tga"},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(path_folder(arena, cases[i][0]), cases[i][1]);
        assert_string_equal(path_name(cases[i][0]), cases[i][2]);
        assert_string_equal(path_extension(cases[i][0]), cases[i][3]);
    }
}

static void test_join(void **state) {
    Arena *arena = ((Fixture *)*state)->arena;
    assert_string_equal(path_join(arena, "art", "wall.tga"), "art/wall.tga");
    assert_string_equal(path_join(arena, "/", "art"), "/art");
    assert_string_equal(path_join(arena, "", "art"), "art");
    assert_string_equal(path_join(arena, "art", ""), "art");
    assert_string_equal(path_join(arena, "art", "/wall.tga"), "/wall.tga");
}

static void test_relative(void **state) {
    Arena *arena = ((Fixture *)*state)->arena;
    assert_string_equal(path_relative(arena, "/game/level", "/game/level/art/a.tga"), "art/a.tga");
    assert_string_equal(path_relative(arena, "/game/level", "/game/levels/a.tga"), "../levels/a.tga");
    assert_string_equal(path_relative(arena, "/game/level", "/a.tga"), "../../a.tga");
    assert_string_equal(path_relative(arena, "/game/level", "/game"), "..");
    assert_string_equal(path_relative(arena, "/", "/game"), "game");
    assert_string_equal(path_relative(arena, "/game", "/game"), "");
#ifdef _WIN32
    assert_string_equal(path_relative(arena, "C:/game", "D:/art/a.tga"), "D:/art/a.tga");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_parts), FIXTURE_TEST(test_join), FIXTURE_TEST(test_relative)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
