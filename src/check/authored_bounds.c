#include "check/authored_bounds.h"

void authored_bounds_apply(Build *build) {
    (void)build;
}
