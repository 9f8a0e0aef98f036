#include "base/codes.h"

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

bool code_is_fatal(Code code) {
    return codes[code].class <= CLASS_FATAL;
}
