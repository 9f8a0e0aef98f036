// cook.json and the baseline. Not built yet.
#pragma once

#include "cli/session.h"

void project_configure(Session *session);
void project_apply_baseline(Session *session);
