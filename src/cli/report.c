// cook --report
#include "cli/commands.h"

void command_report(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--report is not built yet");
}
