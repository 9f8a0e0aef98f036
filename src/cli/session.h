// One run of a command: what it was asked, and what it has found.
#pragma once

#include "base/json.h"
#include "cli/options.h"
#include "level/pipeline.h"

typedef enum ExitStatus {
    EXIT_DONE,
    EXIT_BAD_LEVEL,
    EXIT_BAD_USAGE,
    EXIT_SYSTEM_FAILED,
} ExitStatus;

struct Session {
    Arena *arena; // shared between threads
    Worker *worker;
    const Options *options;
    Settings settings;
    Policy policy;
    Diagnostics diagnostics;
    Texts inputs;       // every file read so far
    const Build *build; // the latest cook; NULL before any
    int64_t began;      // as file_now counts
    struct Project *project;
    ExitStatus least_status; // for a failure that is no diagnostic
    cJSON *json;             // the document to print; NULL unless the format is JSON
};

// A FILE of the command line, cooked in memory unless it is a pak already.
typedef struct Source {
    const char *path;
    InputKind kind;
    Build *build; // NULL for a pak
    Pak pak;      // no pieces for a pak, or when the cook failed early
    bool failed;  // it has an error with no safe repair
} Source;

// Works out the settings and the policy from the options.
void session_configure(Session *session);

// Makes warnings of the errors that have a repair and whose code starts with `prefix`, unless the user chose otherwise.
void session_lower_errors(Session *session, const char *prefix);

// Under EFFORT_SUMMARY, faults in textures are only warnings unless the user asked for more.
Source session_read(Session *session, const char *path, Effort effort);

// The source's pak through the runtime, or NULL when it has none. It closes with the session's arena.
CookLevel *session_open(Session *session, const Source *source);

// Both of the above; NULL after an error with no safe repair.
CookLevel *session_level(Session *session, const char *path, Effort effort);

// Decodes every chunk of a pak, on all cores, and reports the first that is damaged.
bool session_verify(Session *session, const CookLevel *level, const char *path);
// Holds a pak to the project's budgets, as cooking its sources would have.
void session_audit_pak(Session *session, const CookLevel *level, const char *path);

// The room that --room names, or COOK_NONE without that option. Reports an unknown id, and returns false.
bool session_find_room(Session *session, const CookWorld *world, uint32_t *room);

// Whether an object has the name that --object gives, in `room` unless that is COOK_NONE. Reports it if none has.
bool session_has_object(Session *session, const CookWorld *world, uint32_t room);

// Reports what the runtime said of the file at `path`.
void session_report_error(Session *session, const char *path, const CookError *error);

// Writes the file that -o names, with its depfile if one was asked for, unless one is an input. Reports why it did not.
bool session_write(Session *session, const Bytes *pieces, size_t piece_count);

Severity session_severity(const Session *session, const Diagnostic *diagnostic);

// What the diagnostics so far amount to.
ExitStatus session_status(const Session *session);
