#include "cli/project.h"

void project_configure(Session *session) {
    (void)session;
}

void project_apply_baseline(Session *session) {
    (void)session;
}
