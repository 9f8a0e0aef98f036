// The table of diagnostics. `--explain` and docs/diagnostics.md are written from it.
#pragma once

#include <stdbool.h>

typedef enum CodeClass {
    CLASS_SYSTEM, // the machine failed: exit status 3
    CLASS_USAGE,  // the command line is wrong: exit status 2
    CLASS_FATAL,  // an error with no safe repair, so it cannot be lowered
    CLASS_ERROR,  // an error that the cook repairs as it reports it, so `--warn` and `--allow` may lower it
    CLASS_WARNING,
    CLASS_NOTE, // information; `--werror` leaves it alone
    CLASS_OFF,  // silent unless asked for
} CodeClass;

typedef enum Code {
#define CODE(id, name, class, summary, advice) CODE_##id,
#include "base/codes/all.def"
#undef CODE
    CODE_COUNT,
} Code;

typedef struct CodeInfo {
    const char *name;
    CodeClass class;
    const char *summary; // one sentence: what it means
    const char *advice;  // how to mend it
} CodeInfo;

const CodeInfo *code_info(Code code);
bool code_find(const char *name, Code *code);

// The name that an unknown one is most likely a slip for, or NULL.
const char *code_nearest(const char *name);

// Whether it is an error that no policy can lower.
bool code_is_fatal(Code code);
