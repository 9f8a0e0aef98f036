// The findings that a project has accepted for now, so that only new ones count. A finding is known by its code, its
// file and its subject, so it stays known when lines move, until it is larger or more frequent than was recorded.
#pragma once

#include "base/diagnostics.h"
#include "base/policy.h"

typedef struct Baseline Baseline;

// Returns NULL after reporting why it cannot be used. With `may_be_absent`, no file is an empty baseline.
Baseline *baseline_read(const char *path, bool may_be_absent, Arena *arena, Diagnostics *diagnostics);

// Sets `known` on each finding that is recorded. An error with no repair is known only `with_fatal`, since a cook
// cannot go on past it.
void baseline_apply(Baseline *baseline, Diagnostics *diagnostics, bool with_fatal);

// Notes the records about `files_read` that no finding has matched, and those that need an amount.
void baseline_report_stale(Baseline *baseline, Texts files_read, Diagnostics *diagnostics);

// Records the errors and warnings, marks them known and writes the file. Records about other files that still exist
// are kept, so checking one level does not forget the rest.
void baseline_update(Baseline *baseline, Texts files_read, const Policy *policy, Diagnostics *diagnostics);
