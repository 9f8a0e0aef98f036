// cook --diff
#include "cli/commands.h"

void command_diff(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--diff is not built yet");
}
