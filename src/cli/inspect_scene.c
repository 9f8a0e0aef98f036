// Not built yet.
#include "cli/inspect.h"

void inspect_scene(const Inspection *inspection) {
    (void)inspection;
}
