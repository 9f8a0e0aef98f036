// cook --export
#include "cli/commands.h"

#include "export/gltf.h"

void command_export(Session *session) {
    const char *path = session->options->files.items[0];
    CookLevel *level = session_level(session, path, EFFORT_COOK);
    if (!level || session_status(session) != EXIT_DONE) {
        return;
    }
    GlbPieces file;
    CookError error;
    if (!gltf_export(&file, level, session->arena, session->worker, &error)) {
        session_report_error(session, path, &error);
    } else if (file.count == 0) {
        report(&session->diagnostics, CODE_LIMIT_EXCEEDED, (Place){path, 0}, "",
               "the level is past the 4 GB that a .glb can hold; export fewer rooms, or use --max-texture-size");
    } else {
        session_write(session, file.items, file.count);
    }
}
