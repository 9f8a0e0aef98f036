#include "support.h"

#include "level/door_graph.h"

#include <string.h>

// Each letter of `rooms` is a room. `doors` is pairs such as "ab ba", where a '!' after a pair marks it one-way.
// Returns the cooked doors in the same form.
static const char *cooked_doors(Fixture *fixture, const char *rooms, const char *doors) {
    Arena *arena = fixture->arena;
    fixture->diagnostics = (Diagnostics){.arena = arena};
    World world = {.path = "world.xml"};
    for (uint32_t i = 0; rooms[i]; i++) {
        LIST_PUSH(arena, &world.rooms, (WorldRoom){.id = text_slice(arena, rooms + i, 1), .line = 1 + i});
    }
    for (uint32_t line = 100; *doors; doors += 2, doors += strspn(doors, "! "), line++) {
        const WorldDoor door = {.from = text_slice(arena, doors, 1),
                                .to = text_slice(arena, doors + 1, 1),
                                .line = line,
                                .one_way = doors[2] == '!'};
        LIST_PUSH(arena, &world.doors, door);
    }
    const DoorGraph graph = door_graph_build(&world, arena, &fixture->diagnostics);
    const char *text = "";
    for (uint32_t room = 0; room < world.rooms.count; room++) {
        for (uint32_t i = 0; i < graph.room_doors[room].count; i++) {
            const GraphDoor *door = &graph.doors[graph.room_doors[room].first + i];
            assert_int_equal(door->from, room);
            text = text_format(arena, "%s%s%c%c", text, *text ? " " : "", rooms[door->from], rooms[door->to]);
        }
    }
    return text;
}

static void sound_graphs_raise_nothing(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][3] = {
        {"a", "", ""},
        {"abc", "cb ac ba ca bc ab", "ac ab ba bc cb ca"},
        {"abc", "ab! bc! ca!", "ab bc ca"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(cooked_doors(fixture, cases[i][0], cases[i][1]), cases[i][2]);
        assert_int_equal(fixture->diagnostics.list.count, 0);
    }
}

static void each_fault_is_reported_once_and_repaired(void **state) {
    Fixture *fixture = *state;
    static const struct {
        const char *rooms, *doors, *cooked;
        Code code;
        uint32_t line;
        const char *subject;
    } cases[] = {
        {"ab", "ba", "ab ba", CODE_DOOR_ONE_WAY, 100, "b -> a"},
        {"ab", "ab ba ax", "ab ba", CODE_DOOR_UNKNOWN_ROOM, 102, "x"},
        {"ab", "ab xa ba", "ab ba", CODE_DOOR_UNKNOWN_ROOM, 101, "x"},
        {"ab", "ab bb ba", "ab ba", CODE_DOOR_SELF, 101, "b"},
        {"ab", "ab ba ab", "ab ba", CODE_DOOR_DUPLICATE, 102, "a -> b"},
        {"aba", "ab ba", "ab ba", CODE_ROOM_DUPLICATE, 3, "a"},
        {"abc", "ab ba", "ab ba", CODE_ROOM_UNREACHABLE, 3, "c"},
        {"abc", "ab ba cb!", "ab ba cb", CODE_ROOM_UNREACHABLE, 3, "c"},
        {"abcd", "bc cb cd dc", "bc cb cd dc", CODE_ROOM_UNREACHABLE, 1, "a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(cooked_doors(fixture, cases[i].rooms, cases[i].doors), cases[i].cooked);
        assert_int_equal(fixture->diagnostics.list.count, 1);
        const Diagnostic *found = &fixture->diagnostics.list.items[0];
        assert_int_equal(found->code, cases[i].code);
        assert_int_equal(found->place.line, cases[i].line);
        assert_string_equal(found->subject, cases[i].subject);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(sound_graphs_raise_nothing),
        FIXTURE_TEST(each_fault_is_reported_once_and_repaired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
