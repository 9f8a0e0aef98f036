#include "base/guard.h"
#include "cli/findings.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

typedef struct Program {
    int argc;
    char **argv;
    Arena *arena;
    ExitStatus status;
} Program;

static void run(void *context) {
    Program *program = context;
    Arena *arena = program->arena = arena_create_shared(NULL);
    Options options = {0};
    Session session = {.arena = arena, .options = &options, .diagnostics = {.arena = arena}};
    json_use_arena(arena);
    options_parse(&options, program->argc, program->argv, arena, &session.diagnostics);
    session.json = options.format.value == FORMAT_JSON ? cJSON_CreateObject() : NULL;
    if (session_status(&session) == EXIT_DONE) {
        session.worker = jobs_start(arena, options.threads);
        session_configure(&session);
    }
    if (session_status(&session) == EXIT_DONE) {
        commands[options.command].run(&session);
    }
    program->status = session_status(&session);
    findings_print(&session);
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

int main(int argc, char **argv) {
#if defined(SIGPIPE)
    // A closed pipe or a file size limit then fails the write, which is reported, and does not kill the process.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
    Program program = {.argc = argc, .argv = argv};
    if (!guard_run(run, &program)) {
        print_out_of_memory(&program);
        program.status = EXIT_SYSTEM_FAILED;
    }
    arena_destroy(program.arena);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        // A reader that has seen enough, such as `head`, needs no message.
        if (errno != EPIPE) {
            fputs("cook: error: the results could not be written to standard output [system]\n", stderr);
        }
        return EXIT_SYSTEM_FAILED;
    }
    return (int)program.status;
}
