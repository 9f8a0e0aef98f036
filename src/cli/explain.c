// cook --explain
#include "cli/commands.h"

void command_explain(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--explain is not built yet");
}
