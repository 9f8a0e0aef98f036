#include "cli/project.h"

#include "check/baseline.h"
#include "check/config.h"

typedef struct Project {
    Config config;
    Baseline *baseline; // NULL for none
} Project;

// The command line's own parser reads the value, so the two accept the same things.
static void take_option(Session *session, Options *options, const ConfigOption *given) {
    Diagnostics mistakes = {.arena = session->arena};
    options_default(options, given->name, given->value, session->arena, &mistakes);
    if (mistakes.list.count > 0) {
        report(&session->diagnostics, CODE_CONFIG_INVALID, (Place){options->config, given->line}, given->name, "%s",
               mistakes.list.items[0].message);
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

// Such an error may have stopped the checks that would have found what is recorded.
static bool has_new_fatal_error(const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        if (!diagnostics->list.items[i].known && code_is_fatal(diagnostics->list.items[i].code)) {
            return true;
        }
    }
    return false;
}

void project_settle_baseline(Session *session) {
    Baseline *baseline = session->project->baseline;
    // What could not be read has no findings, which must not pass for their being mended.
    const bool is_whole = session_status(session) < EXIT_BAD_USAGE;
    project_apply_baseline(session);
    if (baseline && is_whole && session->options->update_baseline) {
        baseline_update(baseline, session->inputs, &session->policy, &session->diagnostics);
    } else if (baseline && is_whole && !has_new_fatal_error(&session->diagnostics)) {
        baseline_report_stale(baseline, session->inputs, &session->diagnostics);
    }
}
