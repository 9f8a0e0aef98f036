// Each command prints its text result to stdout, or adds to the session's JSON. The caller prints the diagnostics.
#pragma once

#include "cli/session.h"

void command_cook(Session *session);
void command_inspect(Session *session);
void command_help(Session *session);
void command_version(Session *session);
