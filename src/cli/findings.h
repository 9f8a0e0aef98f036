// Prints the end of a run: its diagnostics and, in JSON, its result.
#pragma once

#include "cli/session.h"

void findings_print(Session *session);
