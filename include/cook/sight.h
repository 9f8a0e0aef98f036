// What the cooker found out about how rooms see each other.
#ifndef COOK_SIGHT_H
#define COOK_SIGHT_H

#include "types.h"

typedef enum CookOpeningFlag {
    COOK_OPENING_SIGHT_ONLY = 1, // world.xml has no door between its rooms
    COOK_OPENING_STATED = 2,     // world.xml gave its box
} CookOpeningFlag;

// A doorway, window or stretch of open air where two rooms meet. Two rooms may share several.
typedef struct CookOpening {
    uint32_t rooms[2]; // the lower index first
    uint32_t flags;    // CookOpeningFlag bits
    CookBox box;
} CookOpening;

#define COOK_SIGHT_TABLES(TABLE) TABLE(CookOpening, openings, opening_count, "OPEN")

#endif
