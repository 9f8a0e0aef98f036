// cook FILE -o level.pak
#include "cli/commands.h"
#include "level/progress.h"

// A pak does not record these, so the copy could not be held to them as it is to --axes.
static void refuse_shaping(Session *session, const char *path) {
    const char *const names[] = {"grid", "max-texture-size", "smallest-opening", "texture-format"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (options_given(session->options, names[i])) {
            report(&session->diagnostics, CODE_USAGE, (Place){path, 0}, names[i],
                   "this pak is cooked already, so --%s cannot act on it; cook its sources instead", names[i]);
        }
    }
}

// A pak is cooked already: it is copied, once the very bytes that will be written have proved whole.
static bool read_pak(Session *session, Source *source) {
    refuse_shaping(session, source->path);
    Bytes *bytes = ARENA_ARRAY(session->arena, Bytes, 1);
    // Its header is looked at first, since a file that is no pak may be too large to read.
    if (!session_open(session, source) ||
        !file_read(bytes, session->arena, source->path, SIZE_MAX / 4, (Place){0}, &session->diagnostics)) {
        return false;
    }
    source->pak = (Pak){bytes, 1, bytes->size};
    const CookLevel *level = session_open(session, source);
    if (!level || !session_verify(session, level, source->path)) {
        return false;
    }
    session_audit_pak(session, level, source->path);
    return true;
}

void command_cook(Session *session) {
    Source source = session_read(session, session->options->files.items[0], EFFORT_COOK);
    if (source.failed || (source.kind == INPUT_PAK && !read_pak(session, &source))) {
        return;
    }
    if (session_status(session) == EXIT_DONE) {
        progress_stage(session->settings.progress, "writing");
        session_write(session, source.pak.pieces, source.pak.piece_count);
    }
}
