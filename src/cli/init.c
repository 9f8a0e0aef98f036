// cook --init
#include "cli/commands.h"

void command_init(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--init is not built yet");
}
