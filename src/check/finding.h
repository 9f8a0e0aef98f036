// The diagnostics that a run shows, and the formats for machines that show them in a pull request.
#pragma once

#include "base/diagnostics.h"
#include "base/json.h"
#include "base/policy.h"

typedef struct Finding {
    const Diagnostic *diagnostic;
    Severity severity;   // never silent
    const char *message; // with the count of repeats, and safe on a terminal
} Finding;

typedef LIST(Finding) Findings;

// The text of each finding's line, safe on a terminal, or NULL where there is none to show. Each file is read once.
const char *const *findings_source_lines(Findings findings, const char *code_page, Arena *arena);

// Paths under `root`, an absolute folder or NULL, are given from it in both formats.
// A SARIF 2.1.0 log.
cJSON *findings_sarif(Findings findings, const char *root, int exit_status, Arena *arena);

// A workflow command of GitHub Actions, on one line.
const char *finding_annotation(const Finding *finding, const char *root, Arena *arena);
