// cook --extract
#include "cli/commands.h"

void command_extract(Session *session) {
    report(&session->diagnostics, CODE_USAGE, (Place){0}, "", "--extract is not built yet");
}
