// Not built yet.
#include "cli/inspect.h"

void inspect_spheref(const Inspection *inspection) {
    (void)inspection;
}
