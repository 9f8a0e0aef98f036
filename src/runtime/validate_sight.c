#include "runtime/validate.h"

const char *cook_validate_sight(const CookWorld *world) {
    (void)world;
    return NULL;
}
