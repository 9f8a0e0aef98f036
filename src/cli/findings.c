#include "cli/findings.h"

#include "base/file.h"
#include "base/process.h"

#include <stdio.h>
#include <stdlib.h>

// Terminal escapes, or all empty.
typedef struct Colours {
    const char *bold, *faint, *plain;
    const char *of_severity[SEVERITY_ERROR + 1];
} Colours;

static const Colours COLOURED = {
    "\033[1m",
    "\033[2m",
    "\033[0m",
    {[SEVERITY_NOTE] = "\033[1;36m", [SEVERITY_WARNING] = "\033[1;33m", [SEVERITY_ERROR] = "\033[1;31m"}};
static const Colours UNCOLOURED = {"", "", "", {"", "", "", "", ""}};

Findings findings_shown(const Session *session) {
    Arena *arena = session->arena;
    Findings findings = {0};
    for (uint32_t i = 0; i < session->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &session->diagnostics.list.items[i];
        const Severity severity = session_severity(session, diagnostic);
        if (severity != SEVERITY_SILENT) {
            const char *message = text_printable(arena, diagnostic->message);
            if (diagnostic->count > 1) {
                message = text_format(arena, "%s (and %u more like it)", message, diagnostic->count - 1);
            }
            LIST_PUSH(arena, &findings, (Finding){diagnostic, severity, message});
        }
    }
    return findings;
}

// A build's log gets one line for each finding. A person, and a check, also get the line of the source.
static void print_text(const Session *session, Findings findings) {
    Arena *arena = session->arena;
    const bool has_terminal = findings.count > 0 && process_has_terminal();
    const char *no_colour = getenv("NO_COLOR");
    const Colours *colours = has_terminal && !(no_colour && *no_colour) ? &COLOURED : &UNCOLOURED;
    const char *const *lines = has_terminal || session->options->command == COMMAND_CHECK
                                   ? findings_source_lines(findings, settings_code_page(&session->settings), arena)
                                   : NULL;
    for (uint32_t i = 0; i < findings.count; i++) {
        const Finding *finding = &findings.items[i];
        const Place place = finding->diagnostic->place;
        fprintf(stderr, "%s%s%s:%s %s%s:%s %s %s[%s]%s\n", colours->bold,
                place.file ? text_printable(arena, place.file) : "cook",
                place.line ? text_format(arena, ":%u", place.line) : "", colours->plain,
                colours->of_severity[finding->severity], policy_severity_name(finding->severity), colours->plain,
                finding->message, colours->faint, code_info(finding->diagnostic->code)->name, colours->plain);
        if (lines && lines[i]) {
            fprintf(stderr, "%s%7u |%s %s\n", colours->faint, place.line, colours->plain, lines[i]);
        }
    }
}

static void add_json(cJSON *document, Findings findings) {
    cJSON *list = json_add(document, "diagnostics", cJSON_CreateArray());
    for (uint32_t i = 0; i < findings.count; i++) {
        const Diagnostic *diagnostic = findings.items[i].diagnostic;
        cJSON *entry = json_add(list, NULL, cJSON_CreateObject());
        json_add(entry, "code", json_text(code_info(diagnostic->code)->name));
        json_add(entry, "severity", json_text(policy_severity_name(findings.items[i].severity)));
        json_add(entry, "file", json_text(diagnostic->place.file ? diagnostic->place.file : ""));
        json_add(entry, "line", json_integer(diagnostic->place.line));
        json_add(entry, "subject", json_text(diagnostic->subject));
        json_add(entry, "message", json_text(diagnostic->message));
        json_add(entry, "count", json_integer(diagnostic->count));
    }
}

static void print_totals(const Session *session) {
    uint32_t shown[SEVERITY_ERROR + 1] = {0};
    uint32_t known = 0;
    uint32_t known_fatal = 0;
    for (uint32_t i = 0; i < session->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &session->diagnostics.list.items[i];
        shown[session_severity(session, diagnostic)]++;
        known += diagnostic->known;
        known_fatal += diagnostic->known && code_is_fatal(diagnostic->code);
    }
    const uint32_t errors = shown[SEVERITY_ERROR];
    const uint32_t warnings = shown[SEVERITY_WARNING];
    if (session->json) {
        cJSON *totals = json_add(session->json, "totals", cJSON_CreateObject());
        json_add(totals, "errors", json_integer(errors));
        json_add(totals, "warnings", json_integer(warnings));
        json_add(totals, "known", json_integer(known));
        return;
    }
    printf("%u error%s, %u warning%s", errors, errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s");
    if (known > 0) {
        printf("; the baseline records %u more", known);
    }
    if (known_fatal > 0) {
        printf(", of which %u would stop a cook", known_fatal);
    }
    puts(errors + warnings > 0 ? ". cook --explain CODE says more about each." : ".");
}

// GitHub places a finding by its path from the checkout, wherever the step runs.
static const char *checkout_folder(Arena *arena) {
    const char *workspace = getenv("GITHUB_WORKSPACE");
    return file_real_path(arena, workspace ? workspace : "");
}

void findings_print(Session *session) {
    Arena *arena = session->arena;
    const Findings findings = findings_shown(session);
    const Format format = session->options->format.value;
    // The result goes first when both streams reach one terminal or log.
    fflush(stdout);
    if (session->json) {
        add_json(session->json, findings);
    } else if (format == FORMAT_SARIF) {
        puts(cJSON_Print(findings_sarif(findings, checkout_folder(arena), (int)session_status(session), arena)));
    } else if (format == FORMAT_GITHUB) {
        const char *root = checkout_folder(arena);
        for (uint32_t i = 0; i < findings.count; i++) {
            puts(finding_annotation(&findings.items[i], root, arena));
        }
    } else {
        print_text(session, findings);
    }
    if (session->options->command == COMMAND_CHECK && format != FORMAT_SARIF &&
        session_status(session) != EXIT_BAD_USAGE) {
        print_totals(session);
    }
    if (session->json) {
        puts(cJSON_Print(session->json));
    }
}
