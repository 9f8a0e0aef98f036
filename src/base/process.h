// The running program: its arguments, streams, clock and code.
#pragma once

#include "base/text.h"

#include <pthread.h>

// Makes the standard streams carry UTF-8 as it is written, and a closed pipe or a full quota fail a write and not
// kill the process.
void process_prepare(void);

// The arguments of main as UTF-8, followed by a NULL that is not counted. On Windows, wildcards are expanded.
Texts process_arguments(Arena *arena, int argc, char **argv);

// Whether a person is watching standard error, on a terminal that can redraw a line.
bool process_has_terminal(void);

// pthread_create, for a thread that leaves Ctrl-C and the like to the first one, which may need to put them off.
bool process_start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *context);

// From a fixed moment; never goes back.
double process_seconds(void);
void process_sleep(double seconds);

// The program or shared library that holds `function`; NULL when the system does not say.
const char *process_code_file(Arena *arena, void (*function)(void));
