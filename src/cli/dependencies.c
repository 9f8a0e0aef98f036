#include "cli/dependencies.h"

#include "base/path.h"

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

// Folders above the level, such as a home folder, change for many other reasons, so they count only `with_parents`.
// The cache's own never does.
static Texts with_searched_folders(const Session *session, bool with_parents) {
    Texts inputs = session->inputs;
    inputs.capacity = inputs.count; // so that growth copies it
    const Build *build = session->build;
    if (!build || !build->finder) {
        return inputs;
    }
    const char *level = file_real_path(session->arena, build->world.folder);
    const char *cache = session->options->cache;
    const Texts folders = finder_folders_read(build->finder);
    for (uint32_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        const char *to_level = level ? path_relative(session->arena, folder, level) : "";
        const bool is_parent = *to_level && strncmp(to_level, "..", 2) != 0 && !path_is_absolute(to_level);
        if ((with_parents || !is_parent) && !(cache && file_same(folder, cache))) {
            LIST_PUSH(session->arena, &inputs, folder);
        }
    }
    return inputs;
}

Texts dependencies_for_build_system(const Session *session) {
    return lacks_a_file(&session->diagnostics) ? with_searched_folders(session, false) : session->inputs;
}

Texts dependencies_for_watching(const Session *session) {
    return with_searched_folders(session, lacks_a_file(&session->diagnostics));
}
