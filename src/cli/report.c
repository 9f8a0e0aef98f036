// cook --report FILE -o report.html
#include "report/report.h"

#include "cli/commands.h"
#include "cli/findings.h"

void command_report(Session *session) {
    // A level with errors needs its report most, so only one that could not be read at all goes without.
    const Source source = session_read(session, session->options->files.items[0], EFFORT_CHECK);
    CookLevel *level = session_open(session, &source);
    if (!level || session_status(session) > EXIT_BAD_LEVEL) {
        return;
    }
    if (source.kind == INPUT_PAK) {
        session_audit_pak(session, level, source.path);
    }
    const ReportRequest request = {source.path, level, source.build, findings_shown(session), session->settings.cpu};
    CookError error;
    const Html *page = report_write(&request, session->worker, session->arena, &error);
    if (page) {
        session_write(session, page->pieces.items, page->pieces.count);
    } else {
        session_report_error(session, source.path, &error);
    }
}
