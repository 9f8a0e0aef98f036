#include "base/policy.h"

bool policy_set(Policy *policy, Code code, Severity severity) {
    if (code_is_fatal(code) && severity != SEVERITY_ERROR) {
        return false;
    }
    policy->severities[code] = severity;
    return true;
}

static Severity default_severity(Code code) {
    switch (code_info(code)->class) {
    case CLASS_WARNING:
        return SEVERITY_WARNING;
    case CLASS_NOTE:
        return SEVERITY_NOTE;
    case CLASS_OFF:
        return SEVERITY_SILENT;
    default:
        return SEVERITY_ERROR;
    }
}

Severity policy_severity(const Policy *policy, Code code) {
    const Severity chosen = policy->severities[code];
    const Severity severity = chosen == SEVERITY_DEFAULT ? default_severity(code) : chosen;
    return severity == SEVERITY_WARNING && policy->warnings_are_errors ? SEVERITY_ERROR : severity;
}

const char *policy_severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}
