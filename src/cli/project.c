#include "cli/project.h"

#include "check/baseline.h"
#include "check/config.h"

#include <string.h>

typedef struct Project {
    Config config;
    Baseline *baseline; // NULL for none
} Project;

static size_t field_size(OptionKind kind) {
    return kind == OPTION_CHOICE ? sizeof(Choice) : kind == OPTION_TEXT ? sizeof(const char *) : sizeof(uint32_t);
}

// The command line's own parser reads the value, so the two accept the same things.
static void take_option(Session *session, Options *options, const ConfigOption *given) {
    Arena *arena = session->arena;
    char *const words[] = {"cook", "--version", text_format(arena, "--%s=%s", given->name, given->value), NULL};
    Options parsed = {0};
    Diagnostics mistakes = {.arena = arena};
    options_parse(&parsed, COUNT_OF(words) - 1, words, arena, &mistakes);
    if (mistakes.list.count > 0) {
        report(&session->diagnostics, CODE_CONFIG_INVALID, (Place){options->config, given->line}, given->name, "%s",
               mistakes.list.items[0].message);
        return;
    }
    static const Options unset;
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        char *field = (char *)options + option->offset;
        if (strcmp(option->name, given->name) != 0) {
            continue;
        }
        const size_t size = field_size(option->kind);
        if (option->kind == OPTION_CHOICE ? !((const Choice *)field)->given
                                          : memcmp(field, (const char *)&unset + option->offset, size) == 0) {
            memcpy(field, (const char *)&parsed + option->offset, size);
        }
    }
}

void project_read(Session *session) {
    Arena *arena = session->arena;
    session->project = ARENA_ZEROED(arena, Project, 1);
    if (!session->options->config) {
        return;
    }
    Options *options = arena_copy(arena, session->options, 1, sizeof *options);
    session->options = options;
    const Config config = session->project->config = config_read(options->config, arena, &session->diagnostics);
    LIST_PUSH(arena, &session->inputs, options->config);

    for (uint32_t i = 0; i < config.options.count; i++) {
        take_option(session, options, &config.options.items[i]);
    }
    for (Code code = 0; code < CODE_COUNT; code++) {
        if (options->policy.severities[code] == SEVERITY_DEFAULT) {
            options->policy.severities[code] = config.policy.severities[code];
        }
    }
    options->policy.warnings_are_errors |= config.policy.warnings_are_errors;
    for (uint32_t i = 0; i < config.search_folders.count; i++) {
        LIST_PUSH(arena, &options->search_folders, config.search_folders.items[i]);
    }
    options->baseline = options->baseline ? options->baseline : config.baseline;
}

void project_configure(Session *session) {
    const Options *options = session->options;
    Project *project = session->project;
    if (!project) {
        project = session->project = ARENA_ZEROED(session->arena, Project, 1);
    }
    session->settings.budgets = project->config.budgets;
    for (uint32_t i = 0; i < project->config.remaps.count; i++) {
        LIST_PUSH(session->arena, &session->settings.remaps, project->config.remaps.items[i]);
    }
    if (options->baseline) {
        project->baseline =
            baseline_read(options->baseline, options->update_baseline, session->arena, &session->diagnostics);
        LIST_PUSH(session->arena, &session->inputs, options->baseline);
    } else if (options->update_baseline && !diagnostics_fatal(&session->diagnostics)) {
        report(&session->diagnostics, CODE_USAGE, (Place){0}, "update-baseline",
               "--update-baseline needs a file; name it with --baseline, or with `baseline` in cook.json");
    }
}

void project_apply_baseline(Session *session) {
    if (session->project && session->project->baseline) {
        baseline_apply(session->project->baseline, &session->diagnostics, session->options->command == COMMAND_CHECK);
    }
}

void project_settle_baseline(Session *session) {
    Baseline *baseline = session->project->baseline;
    // What could not be read has no findings, which must not pass for their being mended.
    const bool is_whole = session_status(session) < EXIT_BAD_USAGE;
    project_apply_baseline(session);
    if (baseline && is_whole && session->options->update_baseline) {
        baseline_update(baseline, session->inputs, &session->policy, &session->diagnostics);
    } else if (baseline && is_whole) {
        baseline_report_stale(baseline, session->inputs, &session->diagnostics);
    }
}
