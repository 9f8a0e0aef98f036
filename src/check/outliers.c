#include "check/outliers.h"

void outliers_check(Build *build) {
    (void)build;
}
