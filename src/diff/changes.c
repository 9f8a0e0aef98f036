#include "diff/changes.h"

#include <string.h>

static bool values_equal(const Value *a, const Value *b) {
    if (a->kind == VALUE_TEXT) {
        return strcmp(a->text, b->text) == 0;
    }
    if (a->kind == VALUE_COUNT || a->kind == VALUE_DIGEST) {
        return a->number == b->number;
    }
    bool equal = true;
    for (size_t i = 0; i < COUNT_OF(a->floats); i++) {
        equal &= a->floats[i] == b->floats[i];
    }
    return equal;
}

static void compare_items(Changes *changes, const Item *before, const Item *after, Arena *arena) {
    Change change = {.kind = CHANGE_CHANGED, .item = after};
    for (uint32_t i = 0; i < after->values.count; i++) {
        if (!values_equal(&before->values.items[i], &after->values.items[i])) {
            LIST_PUSH(arena, &change.values, (ChangedValue){&before->values.items[i], &after->values.items[i]});
        }
    }
    if (change.values.count) {
        LIST_PUSH(arena, changes, change);
    }
}

// Lists the items of `own` that `other` lacks and, on the pass for additions, those that differ.
static void compare(Changes *changes, const Catalogue *own, const Catalogue *other, ChangeKind lacking, Arena *arena) {
    const char *whole_room = NULL;
    for (uint32_t i = 0; i < own->items.count; i++) {
        const Item *item = &own->items.items[i];
        const uint32_t match = names_find(&other->by_key, item->key);
        if (match != UINT32_MAX && lacking == CHANGE_ADDED) {
            compare_items(changes, &other->items.items[match], item, arena);
        } else if (match == UINT32_MAX && !(whole_room && item->room && strcmp(item->room, whole_room) == 0)) {
            LIST_PUSH(arena, changes, (Change){.kind = lacking, .item = item});
            whole_room = strcmp(item->kind, "room") == 0 ? item->name : whole_room;
        }
    }
}

Changes changes_between(const Catalogue *before, const Catalogue *after, Arena *arena) {
    Changes changes = {0};
    compare(&changes, after, before, CHANGE_ADDED, arena);
    compare(&changes, before, after, CHANGE_REMOVED, arena);
    return changes;
}
