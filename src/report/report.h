// One self-contained HTML page about a level.
#pragma once

#include "report/faults.h"
#include "report/html.h"

typedef struct ReportRequest {
    const char *title;
    const CookLevel *level;
    const Build *build; // NULL for a pak
    Findings findings;
    Cpu cpu;
} ReportRequest;

// The finished page, or NULL when a chunk of the level could not be loaded. `arena` must be shared.
const Html *report_write(const ReportRequest *request, Worker *worker, Arena *arena, CookError *error);
