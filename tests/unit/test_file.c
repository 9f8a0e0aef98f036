#include "scratch.h"

#include "base/file.h"
#include "base/path.h"

#include <string.h>

#ifndef _WIN32
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

static bool replace(Fixture *fixture, const char *path, const char *first, const char *second) {
    const Bytes pieces[] = {bytes_of_text(first), {NULL, 0}, bytes_of_text(second)};
    return file_replace(path, pieces, COUNT_OF(pieces), &fixture->diagnostics);
}

static void test_replace_leaves_only_the_new_bytes(void **state) {
    Fixture *fixture = *state;
    const char *folder = scratch_folder(fixture);
    const char *path = scratch_write(fixture, folder, "地图.pak", "the old and longer text");
    assert_true(replace(fixture, path, "new ", "text"));
    assert_string_equal(scratch_read(fixture, path), "new text");
    assert_int_equal(folder_list(fixture->arena, folder).count, 1);
}

static void test_replace_names_the_cause(void **state) {
    Fixture *fixture = *state;
    const char *folder = scratch_folder(fixture);
    assert_false(replace(fixture, path_join(fixture->arena, folder, "absent/level.pak"), "a", "b"));
    assert_false(replace(fixture, folder, "a", "b"));
    assert_non_null(strstr(fixture->diagnostics.list.items[0].message, "its folder does not exist"));
    assert_non_null(strstr(fixture->diagnostics.list.items[1].message, "it is a folder"));
    assert_int_equal(folder_list(fixture->arena, folder).count, 0);
}

static void test_listing_is_sorted(void **state) {
    Fixture *fixture = *state;
    const char *folder = scratch_folder(fixture);
    const char *const names[] = {"é", "b/inner", "Z", "a"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scratch_write(fixture, folder, names[i], "");
    }
    FolderEntries entries = folder_list(fixture->arena, folder);
    const char *const sorted[] = {"Z", "a", "b", "é"};
    assert_int_equal(entries.count, COUNT_OF(sorted));
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        assert_string_equal(entries.items[i].name, sorted[i]);
        assert_int_equal(entries.items[i].kind, i == 2 ? FILE_FOLDER : FILE_REGULAR);
    }
}

static void test_long_paths_and_other_spellings(void **state) {
    Fixture *fixture = *state;
    const char *folder = scratch_folder(fixture);
    const char *name = text_format(fixture->arena, "%0200d/%0200d/file", 1, 2);
    const char *path = scratch_write(fixture, folder, name, "deep");
    const char *detour = text_format(fixture->arena, "%s/%0200d/../%s", folder, 1, name);
    assert_string_equal(scratch_read(fixture, detour), "deep");
    assert_true(file_same(path, detour));
    assert_false(file_same(path, scratch_write(fixture, folder, "twin", "deep")));
    assert_string_equal(
        path_relative(fixture->arena, file_real_path(fixture->arena, folder), file_real_path(fixture->arena, detour)),
        name);
}

static void test_what_cannot_be_read_is_reported(void **state) {
    Fixture *fixture = *state;
    const char *folder = scratch_folder(fixture);
    const char *paths[] = {path_join(fixture->arena, folder, "absent"), folder,
                           scratch_write(fixture, folder, "large", "12345")};
    const Code codes[] = {CODE_FILE_MISSING, CODE_FILE_MISSING, CODE_LIMIT_EXCEEDED};
    Bytes bytes;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_false(file_read(&bytes, fixture->arena, paths[i], 4, (Place){"world.xml", 7}, &fixture->diagnostics));
        assert_int_equal(fixture->diagnostics.list.items[i].code, codes[i]);
    }
    assert_int_equal(fixture->diagnostics.list.items[0].place.line, 7);
    assert_true(file_read(&bytes, fixture->arena, paths[2], 5, (Place){0}, &fixture->diagnostics));
}

#ifndef _WIN32

static void test_input_that_shrinks_is_an_error(void **state) {
    Fixture *fixture = *state;
    const char *path = scratch_write(fixture, scratch_folder(fixture), "room.ase", "0123456789");
    Input input;
    char window[5] = "";
    assert_true(input_open(&input, fixture->arena, path, (Place){0}, &fixture->diagnostics));
    assert_int_equal(input_read(&input, 6, window, 4), 0);
    assert_string_equal(window, "6789");
    assert_int_equal(truncate(path, 8), 0);
    assert_int_equal(input_read(&input, 6, window, 4), INPUT_CUT_SHORT);
}

static void test_links_are_written_through_and_modes_kept(void **state) {
    Fixture *fixture = *state;
    const char *folder = scratch_folder(fixture);
    const char *link = path_join(fixture->arena, folder, "link");
    const char *target = path_join(fixture->arena, folder, "target");
    assert_int_equal(symlink("target", link), 0);
    assert_true(replace(fixture, link, "first", ""));
    assert_int_equal(chmod(target, 0604), 0);
    assert_true(replace(fixture, link, "second", ""));
    assert_string_equal(scratch_read(fixture, target), "second");
    assert_true(folder_list(fixture->arena, folder).items[0].is_link);
    struct stat status;
    assert_int_equal(stat(target, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0604);

    const char *loop = path_join(fixture->arena, folder, "loop");
    assert_int_equal(symlink("loop", loop), 0);
    assert_false(replace(fixture, loop, "third", ""));
}

static void test_a_pipe_is_written_but_never_waited_on_as_input(void **state) {
    Fixture *fixture = *state;
    const char *pipe = path_join(fixture->arena, scratch_folder(fixture), "pipe");
    assert_int_equal(mkfifo(pipe, 0600), 0);
    Input input;
    assert_false(input_open(&input, fixture->arena, pipe, (Place){0}, &fixture->diagnostics));

    int reader = open(pipe, O_RDONLY | O_NONBLOCK);
    char received[16] = "";
    assert_true(replace(fixture, pipe, "two ", "parts"));
    assert_int_equal(read(reader, received, sizeof(received)), 9);
    close(reader);
    assert_string_equal(received, "two parts");
    assert_int_equal(file_kind(pipe), FILE_OTHER);
}

static void die_at_once(int number) {
    (void)number;
    raise(SIGKILL);
}

// A limit on file size stops the write halfway: with an error when its signal is ignored, and else as the handler says.
static void test_a_failed_or_killed_write_leaves_the_old_file_alone(void **state) {
    Fixture *fixture = *state;
    const char *folder = scratch_folder(fixture);
    const char *path = scratch_write(fixture, folder, "level.pak", "old");
    const FileStatus before = file_status(path);
    for (int killed = 0; killed < 2; killed++) {
        pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, killed ? die_at_once : SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){6, 6});
            _exit(replace(fixture, path, "fits", "does not") ? 0 : 3);
        }
        int ending;
        assert_int_equal(waitpid(child, &ending, 0), child);
        assert_true(killed ? WIFSIGNALED(ending) : WEXITSTATUS(ending) == 3);
        assert_string_equal(scratch_read(fixture, path), "old");
        assert_int_equal(file_status(path).modified, before.modified);
        assert_int_equal(folder_list(fixture->arena, folder).count, 1);
    }
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_replace_leaves_only_the_new_bytes),
        FIXTURE_TEST(test_replace_names_the_cause),
        FIXTURE_TEST(test_listing_is_sorted),
        FIXTURE_TEST(test_long_paths_and_other_spellings),
        FIXTURE_TEST(test_what_cannot_be_read_is_reported),
#ifndef _WIN32
        FIXTURE_TEST(test_input_that_shrinks_is_an_error),
        FIXTURE_TEST(test_links_are_written_through_and_modes_kept),
        FIXTURE_TEST(test_a_pipe_is_written_but_never_waited_on_as_input),
        FIXTURE_TEST(test_a_failed_or_killed_write_leaves_the_old_file_alone),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
