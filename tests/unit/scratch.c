#include "scratch.h"

#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>
#include <unistd.h>

static void remove_tree(void *root) {
    Arena *arena = arena_create(NULL);
    FolderEntries entries = folder_list(arena, root);
    for (uint32_t i = 0; i < entries.count; i++) {
        char *path = path_join(arena, root, entries.items[i].name);
        if (entries.items[i].kind == FILE_FOLDER && !entries.items[i].is_link) {
            remove_tree(path);
        } else {
            file_remove(path);
        }
    }
    file_remove(root);
    arena_destroy(arena);
}

const char *scratch_folder(Fixture *fixture) {
    const char *temporary = getenv("TMPDIR") ? getenv("TMPDIR") : getenv("TEMP") ? getenv("TEMP") : "/tmp";
    char *folder;
    int attempt = 0;
    do {
        folder = text_format(fixture->arena, "%s/cook-épreuve-%d-%d", temporary, (int)getpid(), attempt++);
    } while (file_kind(folder) != FILE_ABSENT);
    assert_int_equal(folder_create(fixture->arena, folder), 0);
    return arena_defer(fixture->arena, remove_tree, path_with_slashes(folder));
}

const char *scratch_write(Fixture *fixture, const char *folder, const char *name, const char *text) {
    const char *path = path_join(fixture->arena, folder, name);
    Bytes bytes = bytes_of_text(text);
    assert_int_equal(folder_create(fixture->arena, path_folder(fixture->arena, path)), 0);
    assert_true(file_replace(path, &bytes, 1, &fixture->diagnostics));
    return path;
}

const char *scratch_read(Fixture *fixture, const char *path) {
    Bytes bytes = {0};
    assert_true(file_read(&bytes, fixture->arena, path, UINT32_MAX, (Place){0}, &fixture->diagnostics));
    return (const char *)bytes.data;
}
