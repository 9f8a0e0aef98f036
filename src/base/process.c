#include "base/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double process_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void process_sleep(double seconds) {
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

#ifdef _WIN32

#include "base/guard.h"
#include "base/windows/wide.h"

#include <fcntl.h>
#include <io.h>

// The C runtime's own parser, which no header declares.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand_wildcards, int *new_mode);

void process_prepare(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

Texts process_arguments(Arena *arena, int argc, char **argv) {
    (void)argv; // it is in the system's code page, which cannot spell every name
    wchar_t **wide, **environment;
    int new_mode = 0;
    if (__wgetmainargs(&argc, &wide, &environment, true, &new_mode) < 0) {
        guard_out_of_memory();
    }
    Texts arguments = {ARENA_ZEROED(arena, const char *, (size_t)argc + 1), (uint32_t)argc, (uint32_t)argc};
    for (int i = 0; i < argc; i++) {
        arguments.items[i] = wide_to_text(arena, wide[i]);
    }
    return arguments;
}

bool process_start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *context) {
    return pthread_create(thread, attributes, run, context) == 0;
}

bool process_has_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

const char *process_code_file(Arena *arena, void (*function)(void)) {
    const DWORD by_address = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module;
    WidePath path;
    const bool found = GetModuleHandleExW(by_address, (const void *)function, &module) &&
                       GetModuleFileNameW(module, path.text, WIDE_PATH_SIZE);
    return found ? wide_to_text(arena, path.text) : NULL;
}

#else

#include <dlfcn.h>
#include <signal.h>
#include <unistd.h>

void process_prepare(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

Texts process_arguments(Arena *arena, int argc, char **argv) {
    return (Texts){arena_copy(arena, argv, (size_t)argc + 1, sizeof *argv), (uint32_t)argc, (uint32_t)argc};
}

bool process_start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *context) {
    sigset_t endings, before;
    sigemptyset(&endings);
    sigaddset(&endings, SIGHUP);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &endings, &before);
    const bool started = pthread_create(thread, attributes, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

bool process_has_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

const char *process_code_file(Arena *arena, void (*function)(void)) {
    Dl_info holder, program;
    if (!dladdr((void *)function, &holder) || !dladdr((void *)process_prepare, &program)) {
        return NULL;
    }
    // The program's own name is only what its caller typed.
    return holder.dli_fbase == program.dli_fbase ? "/proc/self/exe" : text_copy(arena, holder.dli_fname);
}

#endif
