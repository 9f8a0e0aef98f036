// cook FILE -o level.pak
#include "cli/commands.h"
#include "level/progress.h"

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
