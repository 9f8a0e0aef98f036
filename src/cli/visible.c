// cook --visible
#include "cli/commands.h"

void command_visible(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--visible is not built yet");
}
