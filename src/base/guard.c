#include "base/guard.h"

#include <setjmp.h>
#include <stdlib.h>

// For each thread, since libraries' allocation hooks pass no context.
static _Thread_local jmp_buf *innermost;

bool guard_run(void (*work)(void *context), void *context) {
    jmp_buf *const outer = innermost;
    jmp_buf landing;
    if (setjmp(landing)) {
        innermost = outer;
        return false;
    }
    innermost = &landing;
    work(context);
    innermost = outer;
    return true;
}

void guard_out_of_memory(void) {
    if (!innermost) {
        abort();
    }
    longjmp(*innermost, 1);
}
