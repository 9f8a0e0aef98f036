// cook FILE -o level.pak
#include "base/path.h"
#include "cli/commands.h"
#include "cli/depfile.h"
#include "level/progress.h"

#include <string.h>

// A pak is cooked already: it is copied, once it has proved whole.
static bool read_pak(Session *session, Source *source) {
    CookLevel *level = session_open(session, source);
    CookError error;
    if (level && cook_verify(level, &error) != COOK_OK) {
        session_report_error(session, source->path, &error);
    }
    Bytes *bytes = ARENA_ARRAY(session->arena, Bytes, 1);
    source->pak = (Pak){.pieces = bytes, .piece_count = 1};
    return level && file_read(bytes, session->arena, source->path, SIZE_MAX / 4, (Place){0}, &session->diagnostics);
}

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

// Adds the folders in which a new file could change the pak. Those above the level, such as a home folder, change for
// many other reasons, so they count only `with_parents`; the cache's own never does.
static void add_searched_folders(Session *session, Texts *inputs, const Build *build, bool with_parents) {
    if (!build || !build->finder) {
        return;
    }
    const char *level = file_real_path(session->arena, build->world.folder);
    const char *cache = session->options->cache;
    const Texts folders = finder_folders_read(build->finder);
    for (uint32_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        const char *to_level = level ? path_relative(session->arena, folder, level) : "";
        const bool is_parent = *to_level && strncmp(to_level, "..", 2) != 0 && !path_is_absolute(to_level);
        if ((with_parents || !is_parent) && !(cache && file_same(folder, cache))) {
            LIST_PUSH(session->arena, inputs, folder);
        }
    }
}

// Neither need exist yet.
static bool name_one_file(Arena *arena, const char *a, const char *b) {
    return file_same(a, b) ||
           (strcmp(path_name(a), path_name(b)) == 0 && file_same(path_folder(arena, a), path_folder(arena, b)));
}

static bool write_depfile(Session *session, const Source *source) {
    const Options *options = session->options;
    Texts inputs = session->inputs;
    // A folder changes with any file in it, which would cook too often; but a placeholder must not outlive its need.
    if (lacks_a_file(&session->diagnostics)) {
        add_searched_folders(session, &inputs, source->build, false);
    }
    const char *text = depfile_text(session->arena, options->output, inputs, &session->diagnostics);
    const Bytes bytes = {(const uint8_t *)text, strlen(text)};
    if (name_one_file(session->arena, options->depfile, options->output)) {
        report(&session->diagnostics, CODE_USAGE, (Place){options->depfile, 0}, "depfile",
               "--depfile and -o name the same file; give each its own");
    }
    return session_status(session) == EXIT_DONE && session_write_file(session, options->depfile, &bytes, 1);
}

static void write_outputs(Session *session, Source *source) {
    if (source->failed || (source->kind == INPUT_PAK && !read_pak(session, source)) ||
        session_status(session) != EXIT_DONE) {
        return;
    }
    progress_stage(session->settings.progress, "writing");
    // The depfile goes first: a build system that sees a new pak trusts the list beside it.
    if (!session->options->depfile || write_depfile(session, source)) {
        session_write(session, source->pak.pieces, source->pak.piece_count);
    }
}

void command_cook(Session *session) {
    Source source = session_read(session, session->options->files.items[0], EFFORT_COOK);
    write_outputs(session, &source);
    if (session->options->watch) {
        add_searched_folders(session, &session->inputs, source.build, lacks_a_file(&session->diagnostics));
    }
}
