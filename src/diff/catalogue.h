// A level as named items with named values, free of indices, so that two levels can be compared.
#pragma once

#include "base/names.h"
#include "cook/level.h"

typedef enum ValueKind {
    VALUE_COUNT,
    VALUE_TEXT,
    VALUE_BOX,
    VALUE_SPHERE,
    VALUE_DIGEST, // of data that is too large to show
} ValueKind;

typedef struct Value {
    const char *field;
    ValueKind kind;
    union {
        uint64_t number; // a count or a digest
        const char *text;
        float floats[6]; // a box's min and max, or a sphere's centre and radius
    };
} Value;

// Items of one kind have the same fields in the same order.
typedef struct Item {
    const char *kind;
    const char *room; // the id of the room that it belongs to, or NULL
    const char *name; // the second of a name is "name #2"
    const char *key;
    uint32_t namesakes; // how many later items have its name
    LIST(Value) values;
} Item;

typedef struct Catalogue {
    LIST(Item) items;
    Names by_key;
} Catalogue;

// `other` only saves work: meshes whose stored bytes are the same in both are not loaded. Another thread may be
// cataloguing it. Fills in `error` when a chunk cannot be loaded.
void catalogue_level(Catalogue *catalogue, CookLevel *level, const CookLevel *other, Arena *arena, CookError *error);
