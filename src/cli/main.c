#include "base/guard.h"
#include "base/process.h"
#include "cli/findings.h"
#include "cli/verbose.h"
#include "cli/watch.h"
#include "level/progress.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct Program {
    int argc;
    char **argv;
    Arena *arena; // of the run in hand
    Watch watch;
    ExitStatus status;
} Program;

typedef struct Closing {
    Session *session;
    CacheSummary reuse;
} Closing;

static void close_cache(void *context) {
    Closing *closing = context;
    Session *session = closing->session;
    const Options *options = session->options;
    progress_stage(session->settings.progress, "closing the cache");
    const char *level = options->files.count ? file_real_path(session->arena, options->files.items[0]) : NULL;
    const char *job = text_format(session->arena, "%d %s", options->command, level ? level : "");
    closing->reuse = cache_close(session->settings.cache, job, &session->diagnostics);
}

static void run_command(Session *session, double start) {
    const Options *options = session->options;
    Settings *settings = &session->settings;
    if (options->cache) {
        progress_stage(settings->progress, "opening the cache");
        settings->cache = cache_open(session->arena, options->cache, options->cache_mebibytes, session->worker,
                                     &session->diagnostics);
        progress_stage(settings->progress, NULL);
    }
    commands[options->command].run(session);

    Closing closing = {.session = session};
    if (settings->cache) {
        guard_run(close_cache, &closing); // the work is done, so running out of memory here does not fail it
    }
    progress_stage(settings->progress, NULL);
    if (options->verbose) {
        verbose_print(session, &closing.reuse, process_seconds() - start);
    }
}

static void keep_watching(Program *program, const Session *session, double seconds) {
    watch_follow(&program->watch, session);
    const char *output = text_printable(session->arena, session->options->output);
    if (program->status == EXIT_DONE) {
        fprintf(stderr, "cook: wrote %s in %.2f s; watching for changes\n", output, seconds);
    } else {
        fprintf(stderr, "cook: %s is left as it was; watching for changes\n", output);
    }
}

// Everything is read afresh, cook.json included, so each run under --watch is just like a first one.
static void run(void *context) {
    Program *program = context;
    const double start = process_seconds();
    Arena *arena = program->arena = arena_create_shared(NULL);
    Options options = {0};
    Session session = {.arena = arena, .options = &options, .diagnostics = {.arena = arena}, .began = file_now()};
    json_use_arena(arena);
    const Texts arguments = process_arguments(arena, program->argc, program->argv);
    options_parse(&options, (int)arguments.count, (char *const *)arguments.items, arena, &session.diagnostics);
    session.json = options.format.value == FORMAT_JSON ? cJSON_CreateObject() : NULL;
    const bool understood = session_status(&session) == EXIT_DONE;
    if (understood) {
        session.worker = jobs_start(arena, options.threads);
        session_configure(&session);
    }
    if (session_status(&session) == EXIT_DONE) {
        session.settings.progress = progress_create(arena, process_has_terminal());
        run_command(&session, start);
    }
    program->status = session_status(&session);
    findings_print(&session);
    if (understood && options.watch && options.command == COMMAND_COOK) {
        keep_watching(program, &session, process_seconds() - start);
    }
}

static void wait_and_run(void *context) {
    Program *program = context;
    if (program->watch.arena) {
        watch_wait(&program->watch);
    }
    run(program);
}

// Allocates nothing, and reads the arguments itself since parsing them may be what failed.
static void print_out_of_memory(const Program *program) {
    bool as_json = false;
    for (int i = 1; i < program->argc; i++) {
        as_json |= strcmp(program->argv[i], "--format=json") == 0 ||
                   (strcmp(program->argv[i - 1], "--format") == 0 && strcmp(program->argv[i], "json") == 0);
    }
    if (as_json) {
        puts("{\"diagnostics\": [{\"code\": \"system\", \"severity\": \"error\", \"file\": \"\", \"line\": 0, "
             "\"message\": \"out of memory; free some, or use fewer threads with -j\"}]}");
    } else {
        fputs("cook: error: out of memory; free some, or use fewer threads with -j [system]\n", stderr);
    }
}

static bool flush_results(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return true;
    }
    // A reader that has seen enough, such as `head`, needs no message.
    if (errno != EPIPE) {
        fputs("cook: error: the results could not be written to standard output [system]\n", stderr);
    }
    return false;
}

int main(int argc, char **argv) {
    process_prepare();
    Program program = {.argc = argc, .argv = argv};
    bool flushed;
    do {
        if (!guard_run(wait_and_run, &program)) {
            print_out_of_memory(&program);
            program.status = EXIT_SYSTEM_FAILED;
        }
        flushed = flush_results();
        arena_destroy(program.arena);
        program.arena = NULL;
    } while (flushed && program.watch.arena);
    arena_destroy(program.watch.root);
    return flushed ? (int)program.status : EXIT_SYSTEM_FAILED;
}
