// The end of a run: its diagnostics and, in JSON, its result.
#pragma once

#include "check/finding.h"
#include "cli/session.h"

// The diagnostics so far that neither the policy nor the baseline silences.
Findings findings_shown(const Session *session);

void findings_print(Session *session);
