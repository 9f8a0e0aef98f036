// What cook.json and the baseline do to a session.
#pragma once

#include "cli/session.h"

// Reads cook.json, if there is one, and fills in the session's options from it. The command line wins.
void project_read(Session *session);

// Adds what no option can say to the settings, and reads the baseline.
void project_configure(Session *session);

// Marks the session's findings that the baseline records.
void project_apply_baseline(Session *session);

// For the end of --check: as above, and then updates the baseline or notes what is stale in it.
void project_settle_baseline(Session *session);
