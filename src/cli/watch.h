// cook --watch: waits between cooks for an input to change. It polls, which also works on network drives.
#pragma once

#include "cli/session.h"

// Zeroed means that nothing is watched yet.
typedef struct Watch {
    Arena *root;  // for the caller to destroy
    Arena *arena; // of the lists, which each cook replaces
    LIST(struct Watched) watched;
    Names by_path;
    Texts own_names; // of what cook itself writes
} Watch;

// From now on, watches what the finished session depends on.
void watch_follow(Watch *watch, const Session *session);

// Returns once something has changed, and all has then been still for a moment.
void watch_wait(Watch *watch);
