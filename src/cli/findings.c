#include "cli/findings.h"

#include <stdio.h>

static const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}

static void print_text(Arena *arena, const Diagnostic *diagnostic, Severity severity) {
    const Place place = diagnostic->place;
    fprintf(stderr, "%s%s: %s: %s%s [%s]\n", place.file ? text_printable(arena, place.file) : "cook",
            place.line ? text_format(arena, ":%u", place.line) : "", severity_name(severity),
            text_printable(arena, diagnostic->message),
            diagnostic->count > 1 ? text_format(arena, " (and %u more like it)", diagnostic->count - 1) : "",
            code_info(diagnostic->code)->name);
}

static void add_json(cJSON *list, const Diagnostic *diagnostic, Severity severity) {
    cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
    json_add(entry, "code", json_text(code_info(diagnostic->code)->name));
    json_add(entry, "severity", json_text(severity_name(severity)));
    json_add(entry, "file", json_text(diagnostic->place.file ? diagnostic->place.file : ""));
    json_add(entry, "line", json_integer(diagnostic->place.line));
    json_add(entry, "message", json_text(diagnostic->message));
    json_add(entry, "count", json_integer(diagnostic->count));
}

void findings_print(Session *session) {
    cJSON *list = session->json ? json_add(session->json, "diagnostics", cJSON_CreateArray()) : NULL;
    // The result goes first when both streams reach one terminal or log.
    fflush(stdout);
    for (uint32_t i = 0; i < session->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &session->diagnostics.list.items[i];
        const Severity severity = session_severity(session, diagnostic);
        if (severity != SEVERITY_SILENT && list) {
            add_json(list, diagnostic, severity);
        } else if (severity != SEVERITY_SILENT) {
            print_text(session->arena, diagnostic, severity);
        }
    }
    if (session->json) {
        puts(cJSON_Print(session->json));
    }
}
