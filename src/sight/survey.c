#include "sight/survey.h"

void sight_survey(Build *build, const Pak *pak) {
    (void)build;
    (void)pak;
}
