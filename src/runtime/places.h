// Finding rooms, zones and openings by where they are. The cooker shares these.
#pragma once

#include "cook/visibility.h"
#include "runtime/transform.h"

// Of a range of records that is sorted by a uint32_t member, those in which it is `key`.
#define SORTED_RANGE(Record, records, among, member, key) \
    cook_sorted_range(records, among, sizeof(Record), offsetof(Record, member), key)
CookRange cook_sorted_range(const void *records, CookRange among, size_t size, size_t offset, uint32_t key);

// A search of a tree of boxes for the leaves that touch `box`. Start it with `at` zero.
typedef struct BoxSearch {
    const CookBoxNode *nodes;
    uint32_t count;
    CookBox box;
    uint32_t at;
} BoxSearch;

// The next leaf's item, or COOK_NONE at the end.
static inline uint32_t box_search_next(BoxSearch *search) {
    while (search->at < search->count) {
        const CookBoxNode *node = &search->nodes[search->at];
        const bool touches = box_overlaps(node->box, search->box);
        search->at = touches ? search->at + 1 : node->next;
        if (touches && node->item != COOK_NONE) {
            return node->item;
        }
    }
    return COOK_NONE;
}

static inline BoxSearch search_rooms(const CookWorld *world, CookBox box) {
    return (BoxSearch){world->room_nodes, world->room_node_count, box, 0};
}

// A search for the zones that a volume may touch.
typedef struct ZoneSearch {
    const CookSplit *splits;
    CookMatrix box; // takes the cube from -1 to 1 to a box that holds the volume
    float margin;   // around that box
    CookSphere sphere;
    uint32_t *stack;
    uint32_t height;
} ZoneSearch;

// `stack` has room for one more than the world has splits. The volume is taken `margin` larger, or smaller.
ZoneSearch cook_search_zones(const CookWorld *world, CookVolume volume, float margin, uint32_t *stack);

// The same for what is within `margin` of a line.
ZoneSearch cook_search_zones_along(const CookWorld *world, CookVec3 from, CookVec3 to, float margin, uint32_t *stack);

// The next zone, which may have come before; or COOK_NONE at the end.
uint32_t cook_zone_search_next(ZoneSearch *search);

uint32_t cook_zone_at(const CookWorld *world, CookVec3 point);

// The openings between two rooms, given in either order.
CookRange cook_openings_between(const CookWorld *world, uint32_t room, uint32_t other);

// The door from one room to another, or COOK_NONE.
uint32_t cook_door_between(const CookWorld *world, uint32_t from, uint32_t to);

// More than float32 arithmetic on points of this box can be out by.
static inline float box_rounding(CookBox box) {
    return box_magnitude(box) * 8 * FLT_EPSILON;
}

// How far a box of these half sizes reaches along `direction`.
static inline float reach_along(CookVec3 half, CookVec3 direction) {
    return half.x * fabsf(direction.x) + half.y * fabsf(direction.y) + half.z * fabsf(direction.z);
}

static inline CookVec3 box_half(CookBox box) {
    return vec3_sub(vec3_scale(box.max, 0.5F), vec3_scale(box.min, 0.5F));
}

static inline CookVolume volume_around(CookVec3 point, float radius) {
    return (CookVolume){box_grown((CookBox){point, point}, radius), {point, radius}};
}
