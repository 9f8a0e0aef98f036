#include "runtime/validate.h"

const char *cook_validate_scene(const CookWorld *world) {
    (void)world;
    return NULL;
}
