// --verbose: what was cooked again and why, and where the time went. It goes to standard error.
#pragma once

#include "cli/session.h"
#include "level/cache.h"

void verbose_print(const Session *session, const CacheSummary *reuse, double seconds);
