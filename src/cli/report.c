// cook --report FILE -o report.html
#include "report/report.h"

#include "cli/commands.h"

static Faults shown_findings(const Session *session) {
    Faults faults = {0};
    for (uint32_t i = 0; i < session->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &session->diagnostics.list.items[i];
        const Severity severity = session_severity(session, diagnostic);
        if (severity != SEVERITY_SILENT) {
            LIST_PUSH(session->arena, &faults, (Fault){.diagnostic = diagnostic, .severity = severity});
        }
    }
    return faults;
}

void command_report(Session *session) {
    // A level with errors needs its report most, so only one that could not be read at all goes without.
    const Source source = session_read(session, session->options->files.items[0], EFFORT_CHECK);
    CookLevel *level = session_open(session, &source);
    if (!level || session_status(session) > EXIT_BAD_LEVEL) {
        return;
    }
    const ReportRequest request = {source.path, level, source.build, shown_findings(session), session->settings.cpu};
    CookError error;
    const Html *page = report_write(&request, session->worker, session->arena, &error);
    if (page) {
        session_write(session, page->pieces.items, page->pieces.count);
    } else {
        session_report_error(session, source.path, &error);
    }
}
