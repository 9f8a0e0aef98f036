// The files that a session writes.
#include "cli/session.h"

#include "base/path.h"
#include "cli/dependencies.h"
#include "cli/depfile.h"

#include <string.h>

static bool spares_inputs(Session *session, const char *path) {
    const FileStatus status = file_status(path);
    for (uint32_t i = 0; status.kind == FILE_REGULAR && i < session->inputs.count; i++) {
        if (file_status_same(file_status(session->inputs.items[i]), status)) {
            report(&session->diagnostics, CODE_USAGE, (Place){path, 0}, "output",
                   "this file is one of the inputs, so it is not overwritten; give the output another name");
            return false;
        }
    }
    return true;
}

// Neither need exist yet.
static bool name_one_file(Arena *arena, const char *a, const char *b) {
    return file_same(a, b) ||
           (strcmp(path_name(a), path_name(b)) == 0 && file_same(path_folder(arena, a), path_folder(arena, b)));
}

static bool write_depfile(Session *session) {
    const Options *options = session->options;
    Diagnostics *diagnostics = &session->diagnostics;
    const ExitStatus before = session_status(session);
    const char *text =
        depfile_text(session->arena, options->output, dependencies_for_build_system(session), diagnostics);
    if (name_one_file(session->arena, options->depfile, options->output)) {
        report(diagnostics, CODE_USAGE, (Place){options->depfile, 0}, "depfile",
               "--depfile and -o name the same file; give each its own");
    }
    const Bytes bytes = bytes_of_text(text);
    return session_status(session) == before && spares_inputs(session, options->depfile) &&
           file_replace(options->depfile, &bytes, 1, diagnostics);
}

// A build system takes an output for up to date unless an input is newer. One that was saved during the cook must be,
// and the output's own folder, which may be on the list, must not.
static void date_output(const Session *session) {
    const char *output = session->options->output;
    const int64_t now = file_now();
    for (uint32_t i = 0; i < session->inputs.count; i++) {
        const int64_t modified = file_status(session->inputs.items[i]).modified;
        if (modified > session->began && modified <= now) {
            file_set_time(output, session->began);
            return;
        }
    }
    file_touch(output);
}

bool session_write(Session *session, const Bytes *pieces, size_t piece_count) {
    const Options *options = session->options;
    // The depfile goes first: a build system that sees a new output trusts the list beside it.
    if (!spares_inputs(session, options->output) || (options->depfile && !write_depfile(session)) ||
        !file_replace(options->output, pieces, piece_count, &session->diagnostics)) {
        return false;
    }
    if (options->depfile && file_kind(options->output) == FILE_REGULAR) {
        date_output(session);
    }
    return true;
}
