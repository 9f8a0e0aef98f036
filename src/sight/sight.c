#include "sight/sight.h"

void sight_find(Build *build) {
    (void)build;
}
