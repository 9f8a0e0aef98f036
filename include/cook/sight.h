// What the cooker found out about the level's air: where rooms meet, and what can be seen through where.
// visibility.h uses all of it. A game needs at most the openings.
#ifndef COOK_SIGHT_H
#define COOK_SIGHT_H

#include "types.h"

typedef enum CookOpeningFlag {
    COOK_OPENING_SIGHT_ONLY = 1, // world.xml has no door between its rooms
    COOK_OPENING_STATED = 2,     // world.xml gave its box
    COOK_OPENING_ROUGH = 4,      // no air was found in one of its rooms, so it is the whole overlap of their boxes
} CookOpeningFlag;

// A doorway, window or stretch of open air where two rooms meet. Two rooms may share several. Sorted by their rooms.
typedef struct CookOpening {
    uint32_t rooms[2]; // the lower index first
    uint32_t flags;    // CookOpeningFlag bits
    CookBox box;
} CookOpening;

// The space behind the walls and around the level. Anything may be seen from there, so it lists nothing.
#define COOK_ZONE_OUTSIDE 0U

// A part of space, of any shape. A ray in it can only hit one of its contents, or leave by a portal or a crack.
typedef struct CookZone {
    uint32_t room; // whose air it is, or COOK_NONE
    CookRange portals;
    CookRange contents;
} CookZone;

// A way out of a zone. It may have no way back, as sight passes through the back of a face but not its front.
typedef struct CookPortal {
    uint32_t to;      // a zone
    uint32_t opening; // that it is part of, or COOK_NONE
    CookBox box;
    // Only an eye with dot(normal, eye) <= distance can see out through it. All zero when it is not flat.
    CookVec3 normal;
    float distance;
} CookPortal;

// The part of an object that can be hit in one zone.
typedef struct CookContent {
    uint32_t object;
    CookBox box;
} CookContent;

// A hairline gap in the walls of a zone, too narrow to be a portal. Anything may show through it to a camera that is
// close enough. Sorted by zone.
typedef struct CookCrack {
    uint32_t zone; // COOK_ZONE_OUTSIDE for one that counts in every zone
    CookVec3 ends[2];
    float width;
    // A slit runs along a face that goes on for at least `depth`, so rays that pass are nearly square to its `normal`.
    // Both are zero for any other crack.
    CookVec3 normal;
    float depth;
} CookCrack;

// Set in a child that is a zone and not another split.
#define COOK_CHILD_IS_ZONE 0x80000000U

// A node of the tree that says which zone a point is in. They are in breadth-first order; with none, all is outside.
typedef struct CookSplit {
    CookVec3 normal; // of unit length
    float distance;
    uint32_t children[2]; // for dot(normal, point) below `distance`, and above it
} CookSplit;

// A node of a tree of boxes, in depth-first order.
typedef struct CookBoxNode {
    CookBox box;   // holds every node below it
    uint32_t item; // COOK_NONE unless it is a leaf
    uint32_t next; // the first node that is not below it
} CookBoxNode;

// A triangle that faces up, kept where another room's box lies over it. Sorted by room.
typedef struct CookFloor {
    uint32_t room;
    CookVec3 corners[3];
} CookFloor;

// `room_nodes` is the tree of the rooms' volumes.
#define COOK_SIGHT_TABLES(TABLE)                            \
    TABLE(CookOpening, openings, opening_count, "OPEN")     \
    TABLE(CookZone, zones, zone_count, "ZONE")              \
    TABLE(CookPortal, portals, portal_count, "PORT")        \
    TABLE(CookContent, contents, content_count, "CONT")     \
    TABLE(CookSplit, splits, split_count, "SPLT")           \
    TABLE(CookBoxNode, room_nodes, room_node_count, "RIDX") \
    TABLE(CookFloor, floors, floor_count, "FLOR")           \
    TABLE(CookCrack, cracks, crack_count, "CRAK")

#endif
