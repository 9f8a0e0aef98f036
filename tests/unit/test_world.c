#include "support.h"

#include "source/world.h"
#include "source/xml.h"

#include <stdio.h>
#include <string.h>

#define ROOM "<room id='0' file='a.ase'/>"

static bool read_bytes(Fixture *fixture, World *world, Bytes bytes) {
    fixture->diagnostics = (Diagnostics){.arena = fixture->arena};
    return world_read(world, "level/world.xml", bytes, fixture->arena, &fixture->diagnostics);
}

static World read_clean(Fixture *fixture, const char *text) {
    World world;
    assert_true(read_bytes(fixture, &world, bytes_of_text(text)));
    if (fixture->diagnostics.list.count > 0) {
        fail_msg("%s", fixture->diagnostics.list.items[0].message);
    }
    return world;
}

static void assert_reports(Fixture *fixture, const char *text, Code code, uint32_t line, const char *words) {
    World world;
    read_bytes(fixture, &world, bytes_of_text(text));
    const Diagnostic *found = fixture_reported(fixture, code);
    if (!found || found->place.line != line || !strstr(found->message, words)) {
        fail_msg("%.200s gave line %u: %s", text, found ? found->place.line : 0, found ? found->message : "nothing");
    }
}

static const char *repeated(Fixture *fixture, const char *format, uint32_t count) {
    char *text = ARENA_ZEROED(fixture->arena, char, count *(strlen(format) + 10) + 1);
    char *end = text;
    for (uint32_t i = 0; i < count; i++) {
        const char *number = strchr(format, '#');
        end += number ? sprintf(end, "%.*s%u%s", (int)(number - format), format, i, number + 1)
                      : sprintf(end, "%s", format);
    }
    return text;
}

static void every_spelling_gives_the_same_world(void **state) {
    static const char *const spellings[] = {
        "<world num_rooms='2' textures='art' depth='3'><room id='a' file='A&amp;B.ase'/><room id='b' file='b.ase'/>"
        "<doors room='a'><door to='b' one_way='true'/></doors></world>",
        "<?xml version='1.0'?>\r\n<!-- remark --><World NumRooms=' 2 ' TEXTURES='art ' Depth='3'><Rooms>"
        "<ROOM Id=' a' ASE-FileName='A&#38;B.ase'/><Room ID='b' ase='b.ase'></Room></Rooms>"
        "<Doors from='a'><Door room='b' OneWay='Yes'/></Doors></World>",
        "\xef\xbb\xbf<!DOCTYPE world SYSTEM 'absent.dtd'><world xmlns='urn:x' xmlns:xsi='urn:y' xsi:schemaLocation='z' "
        "textures='art' depth='3'><doors id='a'><door id='b' one-way='1'/></doors><rooms rooms='2'>"
        "<room id='a' filename='A&#x26;B.ase'/><room id='b' ase_file='b.ase' file='b.ase'/></rooms></world>",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const World world = read_clean(*state, spellings[i]);
        assert_string_equal(world.folder, "level");
        assert_string_equal(world.textures, "art");
        assert_int_equal(world.depth, 3);
        assert_int_equal(world.rooms.count, 2);
        assert_string_equal(world.rooms.items[0].id, "a");
        assert_string_equal(world.rooms.items[0].file, "A&B.ase");
        assert_string_equal(world.rooms.items[1].file, "b.ase");
        assert_int_equal(world.doors.count, 1);
        assert_string_equal(world.doors.items[0].from, "a");
        assert_string_equal(world.doors.items[0].to, "b");
        assert_true(world.doors.items[0].one_way);
    }
}

static void declared_and_marked_encodings_are_read(void **state) {
    const char latin[] = "<?xml version='1.0' encoding='windows-1252'?><world><room id='caf\xe9' file='a'/></world>";
    assert_string_equal(read_clean(*state, latin).rooms.items[0].id, "caf\xc3\xa9");

    const char stale[] =
        "\xef\xbb\xbf<?xml version='1.0' encoding='ISO-8859-1'?><world><room id='\xc3\xa9' file='a'/></world>";
    assert_string_equal(read_clean(*state, stale).rooms.items[0].id, "\xc3\xa9");

    const char text[] = "<?xml version='1.0' encoding='windows-1252'?><world><room id='caf\xe9' file='a'/></world>";
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t wide[2 * sizeof text] = {big_endian ? 0xfe : 0xff, big_endian ? 0xff : 0xfe};
        for (size_t i = 0; text[i]; i++) {
            wide[2 + 2 * i + big_endian] = (uint8_t)text[i];
        }
        World world;
        assert_true(read_bytes(*state, &world, (Bytes){wide, sizeof wide}));
        assert_string_equal(world.rooms.items[0].id, "caf\xc3\xa9");
    }
    assert_reports(*state, strstr(text, "<world>"), CODE_XML_SYNTAX, 1, "save the file as UTF-8");
}

static void a_line_is_where_the_tag_opens_however_long_the_file(void **state) {
    Fixture *fixture = *state;
    const char *rooms = repeated(fixture, "<room\r\n id='#'\r\n file='a'/>\r\n", 30000);
    const World world = read_clean(fixture, text_format(fixture->arena, "<world>\n%s</world>", rooms));
    for (uint32_t i = 0; i < 30000; i++) {
        assert_int_equal(world.rooms.items[i].line, 2 + 3 * i);
    }
    assert_reports(fixture, text_format(fixture->arena, "<world>\n%s<room id=0/>", rooms), CODE_XML_SYNTAX, 90002,
                   "straight quotes");
}

static void models_instances_and_objects_are_read(void **state) {
    const World world = read_clean(
        *state, "<world><room id='0' file='a'><object name='Flag' margin='.5' bounds='Static_Subtree'/>"
                "<node name='Fan' sphere='1, 2, 3, 4'/><instance model='b' scale='2'/>"
                "<instance model='a' name='x' position='1 -2 3e1' rotation='0,0,90' scale='-1 1 1'>"
                "<property name='hp' value=' 5 '/></instance><property name='dark'/></room>"
                "<model id='a' file='a.ase'/><model id='b' file='b.ase'><object name='Lid' bounds='dynamic'/></model>"
                "<doors room='0'><door to='1' min='0 1 2' max='0 4 5'><property name='key' value='red'/></door></doors>"
                "<property name='music' value='a.ogg'/></world>");
    const WorldRoom *room = &world.rooms.items[0];
    const WorldBounds flag = room->objects.items[0].bounds;
    assert_true(flag.has_margin && !flag.has_sphere && flag.margin == 0.5F);
    assert_int_equal(flag.mode, WORLD_BOUNDING_STATIC_SUBTREE);
    assert_true(room->objects.items[1].bounds.has_sphere);
    assert_memory_equal(&room->objects.items[1].bounds.sphere, ((float[]){1, 2, 3, 4}), sizeof(CookSphere));
    assert_int_equal(world.models.items[1].objects.items[0].bounds.mode, WORLD_BOUNDING_DYNAMIC);

    const WorldInstance *instances = room->instances.items;
    assert_string_equal(instances[0].name, "b");
    assert_int_equal(instances[0].model, 1);
    assert_memory_equal(&instances[0].scale, ((float[]){2, 2, 2}), sizeof(CookVec3));
    assert_int_equal(instances[1].model, 0);
    assert_memory_equal(&instances[1].position, ((float[]){1, -2, 30}), sizeof(CookVec3));
    assert_memory_equal(&instances[1].rotation, ((float[]){0, 0, 90}), sizeof(CookVec3));
    assert_memory_equal(&instances[1].scale, ((float[]){-1, 1, 1}), sizeof(CookVec3));

    assert_true(world.doors.items[0].has_box);
    assert_memory_equal(&world.doors.items[0].box, ((float[]){0, 1, 2, 0, 4, 5}), sizeof(CookBox));
    assert_string_equal(instances[1].properties.items[0].value, " 5 ");
    assert_string_equal(room->properties.items[0].value, "");
    assert_string_equal(world.doors.items[0].properties.items[0].value, "red");
    assert_string_equal(world.properties.items[0].name, "music");
}

static void a_texture_rule_sets_only_what_it_gives(void **state) {
    const World world = read_clean(*state, "<world>" ROOM "<texture name='*.tga' address_v='Mirror_Once' "
                                           "address='clamp' border='1 0.5 0' alpha='cutout'/>"
                                           "<texture name='a' max_size='64' format='BC7'/></world>");
    const TextureRule *rules = world.texture_rules.items;
    assert_int_equal(rules[0].sets,
                     TEXTURE_SETS_ADDRESS_U | TEXTURE_SETS_ADDRESS_V | TEXTURE_SETS_BORDER | TEXTURE_SETS_ALPHA);
    assert_int_equal(rules[0].address_u, COOK_ADDRESS_CLAMP);
    assert_int_equal(rules[0].address_v, COOK_ADDRESS_MIRROR_ONCE);
    assert_int_equal(rules[0].alpha, TEXTURE_ALPHA_CUT_OUT);
    assert_memory_equal(rules[0].border, ((float[]){1, 0.5F, 0, 1}), sizeof rules[0].border);
    assert_int_equal(rules[1].sets, TEXTURE_SETS_MAX_SIZE | TEXTURE_SETS_FORMAT);
    assert_int_equal(rules[1].max_size, 64);
    assert_int_equal(rules[1].format, TEXTURE_FORMAT_BC7);
}

static void unsound_values_are_never_guessed_at(void **state) {
    static const char *const cases[][2] = {
        {"<instance model='m' position='1,5 2'/>", "a point for any decimals"},
        {"<instance model='m' position='1,5 2,5 3,5'/>", "3 numbers"},
        {"<instance model='m' position='1-2 3'/>", "3 numbers"},
        {"<instance model='m' position='1 2 nan'/>", "3 numbers"},
        {"<instance model='m' position='1 2 1e39'/>", "3 numbers"},
        {"<instance model='m' position='1 2 0x10'/>", "3 numbers"},
        {"<instance model='m' position='1\u00A02 3'/>", "no-break space"},
        {"<instance model='m' scale='1,5'/>", "1 or 3 numbers"},
        {"<instance model='m' scale='1 0 1'/>", "flattens"},
        {"<object name='a' margin='0,5'/>", "a point for any decimals"},
        {"<object name='a' sphere='0 0 0 -1'/>", "radius"},
        {"<object name='a' sphere='0 0 0 1' margin='1'/>", "keep one"},
        {"<object name='a' bounds='moving'/>", "one of auto, static, static-subtree, dynamic"},
        {"</room><model id='n' file='n'><object name='a' margin='1'/></model><room id='1' file='b'>", "<instance>"},
        {"</room><texture name='a' border='255 0 0'/><room id='1' file='b'>", "from 0 to 1"},
        {"</room><texture name='a' max_size='0'/><room id='1' file='b'>", "from 1 to 16384"},
        {"</room><doors room='0'><door to='1' min='0 0 0'/></doors><room id='1' file='b'>", "both"},
        {"</room><doors room='0'><door to='1' min='0 2 0' max='1 1 1'/></doors><room id='1' file='b'>", "above"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = text_format(
            fixture->arena, "<world><model id='m' file='m'/><room id='0' file='a'>\n%s</room></world>", cases[i][0]);
        assert_reports(fixture, text, CODE_XML_ATTRIBUTE, 2, cases[i][1]);
        assert_int_equal(fixture->diagnostics.list.count, 1);
    }
}

static void faults_give_their_line_and_remedy(void **state) {
    static const struct {
        const char *text;
        Code code;
        uint32_t line;
        const char *words;
    } cases[] = {
        {"", CODE_XML_SYNTAX, 1, "must start with <world>"},
        {"<world>\n<room id='0' file='a'>\n</world>", CODE_XML_SYNTAX, 3, "room line 2"},
        {"<world>\n<room id='0' file='R&D.ase'/></world>", CODE_XML_SYNTAX, 2, "&amp;"},
        {"<world>" ROOM "\n", CODE_XML_SYNTAX, 2, "closing tag"},
        {"<world>" ROOM "</world>\n" ROOM, CODE_XML_SYNTAX, 2, "inside one <world>"},
        {"<!DOCTYPE world [\n<!ENTITY more SYSTEM 'more.xml'>]><world>&more;</world>", CODE_XML_SYNTAX, 2, "ENTITY"},
        {"<!DOCTYPE world [<!ENTITY % more SYSTEM 'more.dtd'>%more;]><world/>", CODE_XML_SYNTAX, 1, "ENTITY"},
        {"<!DOCTYPE world SYSTEM 'w.dtd'><world>" ROOM "&more;</world>", CODE_XML_SYNTAX, 1, "'more' not defined"},
        {"<world>\n<!-- a -- b --></world>", CODE_XML_SYNTAX, 2, "cannot hold --"},
        {"<world><!-- a\n</world>", CODE_XML_SYNTAX, 2, "must end with -->"},
        {"<world/>", CODE_WORLD_EMPTY, 1, "add <room"},
        {"<world num_rooms='2'>" ROOM "</world>", CODE_ROOM_COUNT, 1, "change num_rooms to 1"},
        {"<world>\n<rooms num_rooms='0'>" ROOM "</rooms></world>", CODE_ROOM_COUNT, 2, "is 0"},
        {"<world depth='-1'>" ROOM "</world>", CODE_XML_ATTRIBUTE, 1, "whole number"},
        {"<world depth='4294967297'>" ROOM "</world>", CODE_XML_ATTRIBUTE, 1, "whole number"},
        {"<world>\n<room id='0'/></world>", CODE_XML_ATTRIBUTE, 2, "no `file`"},
        {"<world>\n<room id=' ' file='a'/></world>", CODE_XML_ATTRIBUTE, 2, "a name"},
        {"<world>\n<room id='0' file='a' ase='b'/></world>", CODE_XML_ATTRIBUTE, 2, "keep one"},
        {"<world><doors room='0'>\n<door to='1' one_way='maybe'/></doors></world>", CODE_XML_ATTRIBUTE, 2, "true or"},
        {"<world>\n<room id='0' flie='a'/></world>", CODE_XML_UNKNOWN, 2, "did you mean `file`?"},
        {"<world>" ROOM "\n<dors/></world>", CODE_XML_UNKNOWN, 2, "did you mean `doors`?"},
        {"<world>" ROOM "\n<door to='0'/></world>", CODE_XML_UNKNOWN, 2, "belongs inside doors"},
        {"<world music='x'>" ROOM "</world>", CODE_XML_UNKNOWN, 1, "it takes num_rooms, textures, depth"},
        {"<world>" ROOM "\n\nroom id='1'/>\n\n</world>", CODE_XML_UNKNOWN, 3, "lost its <"},
        {"<level>" ROOM "</level>", CODE_XML_UNKNOWN, 1, "read as <world>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_reports(*state, cases[i].text, cases[i].code, cases[i].line, cases[i].words);
    }
}

static void one_run_shows_every_lesser_fault(void **state) {
    Fixture *fixture = *state;
    World world;
    assert_true(read_bytes(fixture, &world,
                           bytes_of_text("<world depth='x'><room id='0'/><room id='1'/><room id='2' file='a'/>"
                                         "<doors><door to='1'/></doors><doors room='0'><door/><door to='1'/></doors>"
                                         "</world>")));
    assert_int_equal(fixture->diagnostics.list.count, 5);
    assert_int_equal(world.rooms.count, 3);
    assert_string_equal(world.rooms.items[0].file, "");
    assert_int_equal(world.doors.count, 1);
}

static void limits_are_refused(void **state) {
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    assert_reports(fixture, repeated(fixture, "<a>", XML_MAX_NESTING + 1), CODE_LIMIT_EXCEEDED, 1, "32 elements");
    assert_reports(fixture, text_format(arena, "<world>%s</world>", repeated(fixture, "<a/>", XML_MAX_ELEMENTS)),
                   CODE_LIMIT_EXCEEDED, 1, "1000000 elements");
    static const uint32_t attribute_counts[] = {XML_MAX_ATTRIBUTES + 1, 500000};
    for (size_t i = 0; i < COUNT_OF(attribute_counts); i++) {
        assert_reports(fixture, text_format(arena, "<world%s/>", repeated(fixture, " a#=''", attribute_counts[i])),
                       CODE_LIMIT_EXCEEDED, 1, "256 attributes");
    }
    assert_reports(fixture, text_format(arena, "<world%s/>", repeated(fixture, " a#=''", XML_MAX_ATTRIBUTES)),
                   CODE_WORLD_EMPTY, 1, "no room");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_spelling_gives_the_same_world),
        FIXTURE_TEST(declared_and_marked_encodings_are_read),
        FIXTURE_TEST(a_line_is_where_the_tag_opens_however_long_the_file),
        FIXTURE_TEST(models_instances_and_objects_are_read),
        FIXTURE_TEST(a_texture_rule_sets_only_what_it_gives),
        FIXTURE_TEST(unsound_values_are_never_guessed_at),
        FIXTURE_TEST(faults_give_their_line_and_remedy),
        FIXTURE_TEST(one_run_shows_every_lesser_fault),
        FIXTURE_TEST(limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
