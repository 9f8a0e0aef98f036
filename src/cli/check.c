// cook --check
#include "cli/commands.h"

void command_check(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--check is not built yet");
}
