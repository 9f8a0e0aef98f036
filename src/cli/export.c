// cook --export
#include "cli/commands.h"

void command_export(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--export is not built yet");
}
