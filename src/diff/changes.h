// What differs between two catalogues.
#pragma once

#include "diff/catalogue.h"

typedef enum ChangeKind {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_CHANGED,
} ChangeKind;

typedef struct ChangedValue {
    const Value *before, *after;
} ChangedValue;

typedef struct Change {
    ChangeKind kind;
    const Item *item;
    LIST(ChangedValue) values; // empty unless it is CHANGE_CHANGED
} Change;

typedef LIST(Change) Changes;

// In the new level's order, then what was removed. An added or removed room stands for the objects and nodes in it.
Changes changes_between(const Catalogue *before, const Catalogue *after, Arena *arena);
