#include "check/budgets.h"

void budgets_check(Build *build, const Pak *pak) {
    (void)build;
    (void)pak;
}
