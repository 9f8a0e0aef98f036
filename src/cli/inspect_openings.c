// Not built yet.
#include "cli/inspect.h"

void inspect_openings(const Inspection *inspection) {
    (void)inspection;
}
