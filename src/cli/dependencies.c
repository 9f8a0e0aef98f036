#include "cli/dependencies.h"

#include "base/path.h"
#include "cli/depfile.h"

#include <string.h>

static bool lacks_a_file(const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Code code = diagnostics->list.items[i].code;
        if (code == CODE_TEXTURE_MISSING || code == CODE_TEXTURE_AMBIGUOUS || code == CODE_FILE_MISSING ||
            code == CODE_FILE_AMBIGUOUS || code == CODE_FOLDER_MISSING) {
            return true;
        }
    }
    return false;
}

// Both are real paths. A folder holds itself.
static bool holds(Arena *arena, const char *folder, const char *path) {
    const char *way = path_relative(arena, folder, path);
    return !path_is_absolute(way) && strcmp(way, "..") != 0 && strncmp(way, "../", 3) != 0;
}

static void add_real_path(Arena *arena, Texts *paths, const char *path) {
    const char *real = path ? file_real_path(arena, path) : NULL;
    if (real) {
        LIST_PUSH(arena, paths, real);
    }
}

// As real paths. Folders above the level, such as a home folder, change for many other reasons, so they count only
// `with_parents`. The cache's own never does.
static Texts searched_folders(const Session *session, bool with_parents) {
    Arena *arena = session->arena;
    const Build *build = session->build;
    const Texts searched = build && build->finder ? finder_folders_read(build->finder) : (Texts){0};
    const char *level = searched.count ? file_real_path(arena, build->world.folder) : NULL;
    const char *cache = session->options->cache ? file_real_path(arena, session->options->cache) : NULL;
    Texts folders = {0};
    for (uint32_t i = 0; i < searched.count && level; i++) {
        const char *folder = file_real_path(arena, searched.items[i]);
        const bool is_parent = folder && strcmp(folder, level) != 0 && holds(arena, folder, level);
        if (folder && (with_parents || !is_parent) && !(cache && strcmp(folder, cache) == 0)) {
            LIST_PUSH(arena, &folders, folder);
        }
    }
    return folders;
}

static bool is_build_tree(Arena *arena, const char *folder) {
    return file_kind(path_join(arena, folder, "build.ninja")) == FILE_REGULAR ||
           file_kind(path_join(arena, folder, "CMakeCache.txt")) == FILE_REGULAR;
}

static Texts input_folders(const Session *session) {
    Texts folders = {0};
    Names seen = {0};
    for (uint32_t i = 0; i < session->inputs.count; i++) {
        const char *folder = path_folder(session->arena, session->inputs.items[i]);
        add_real_path(session->arena, &folders, names_intern(session->arena, &seen, folder, i) == i ? folder : NULL);
    }
    return folders;
}

// Leaves out each folder that the build writes into and, unless there are inputs in it, all below it.
static Texts without_written(const Session *session, Texts folders) {
    Arena *arena = session->arena;
    Texts written = {0};
    add_real_path(arena, &written, path_folder(arena, session->options->output));
    add_real_path(arena, &written, path_folder(arena, session->options->depfile));
    for (uint32_t i = 0; i < folders.count; i++) {
        add_real_path(arena, &written, is_build_tree(arena, folders.items[i]) ? folders.items[i] : NULL);
    }
    const Texts sources = input_folders(session);
    for (uint32_t w = 0; w < written.count; w++) {
        bool has_inputs = false;
        for (uint32_t i = 0; i < sources.count && !has_inputs; i++) {
            has_inputs = holds(arena, written.items[w], sources.items[i]);
        }
        uint32_t kept = 0;
        for (uint32_t i = 0; i < folders.count; i++) {
            const char *folder = folders.items[i];
            if (has_inputs ? strcmp(folder, written.items[w]) != 0 : !holds(arena, written.items[w], folder)) {
                folders.items[kept++] = folder;
            }
        }
        folders.count = kept;
    }
    return folders;
}

// A folder must not be taken for a target of the same name, such as `level`. For Make, `level/.` is another.
// Ninja drops that, so a folder within its own is named in full.
static const char *spell_folder(const Session *session, const char *current, const char *folder) {
    Arena *arena = session->arena;
    const bool in_full = !current || path_is_absolute(session->build->world.path) ||
                         (holds(arena, current, folder) && is_build_tree(arena, current));
    const char *path = in_full ? folder : path_relative(arena, current, folder);
    return path_join(arena, path, ".");
}

static Texts copy_of_inputs(const Session *session) {
    Texts inputs = session->inputs;
    inputs.capacity = inputs.count; // so that growth copies it
    return inputs;
}

Texts dependencies_for_build_system(const Session *session) {
    // A placeholder must give way to its image wherever that arrives, even at the price of needless cooks.
    const Texts searched = searched_folders(session, false);
    const Texts folders = lacks_a_file(&session->diagnostics) ? searched : without_written(session, searched);
    const char *current = file_real_path(session->arena, "");
    Texts inputs = copy_of_inputs(session);
    for (uint32_t i = 0; i < folders.count; i++) {
        const char *folder = spell_folder(session, current, folders.items[i]);
        if (depfile_carries(folder)) {
            LIST_PUSH(session->arena, &inputs, folder);
        }
    }
    return inputs;
}

Texts dependencies_for_watching(const Session *session) {
    const Texts folders = searched_folders(session, lacks_a_file(&session->diagnostics));
    Texts inputs = copy_of_inputs(session);
    for (uint32_t i = 0; i < folders.count; i++) {
        LIST_PUSH(session->arena, &inputs, folders.items[i]);
    }
    return inputs;
}
