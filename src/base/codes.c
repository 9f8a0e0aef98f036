#include "base/codes.h"

#include "base/suggestion.h"

#include <string.h>

static const CodeInfo codes[] = {
#define CODE(id, name, class, summary, advice) {name, class, summary, advice},
#include "base/codes/all.def"
#undef CODE
};

const CodeInfo *code_info(Code code) {
    return &codes[code];
}

bool code_find(const char *name, Code *code) {
    for (Code candidate = 0; candidate < CODE_COUNT; candidate++) {
        if (strcmp(codes[candidate].name, name) == 0) {
            *code = candidate;
            return true;
        }
    }
    return false;
}

const char *code_nearest(const char *name) {
    const char *names[CODE_COUNT];
    for (Code code = 0; code < CODE_COUNT; code++) {
        names[code] = codes[code].name;
    }
    return nearest_name(name, (Texts){names, CODE_COUNT, CODE_COUNT});
}

bool code_is_fatal(Code code) {
    return codes[code].class <= CLASS_FATAL;
}
