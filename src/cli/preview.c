// cook --preview
#include "cli/commands.h"

void command_preview(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--preview is not built yet");
}
