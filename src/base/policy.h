// How much each diagnostic matters to this run. Zeroed means the defaults.
#pragma once

#include "base/codes.h"

typedef enum Severity {
    SEVERITY_DEFAULT, // only in a Policy: the code's own class decides
    SEVERITY_SILENT,
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

typedef struct Policy {
    Severity severities[CODE_COUNT];
    bool warnings_are_errors;
} Policy;

// Returns false, changing nothing, for an attempt to lower an error that has no safe repair.
bool policy_set(Policy *policy, Code code, Severity severity);
Severity policy_severity(const Policy *policy, Code code);

// "error", "warning" or "note".
const char *policy_severity_name(Severity severity);
