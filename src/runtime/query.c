// A first query, which draws everything.
#include "cook/visibility.h"
#include "runtime/support.h"

struct CookQuery {
    const CookLevel *level;
    CookCull cull;
    uint32_t depth;
    CookVisible visible;
    uint32_t indices[];
};

CookQuery *cook_query_create(const CookLevel *level, CookError *error) {
    const CookWorld *world = cook_world(level);
    const uint64_t count = (uint64_t)world->object_count + world->room_count;
    CookQuery *query = cook_allocate(cook_allocator(level), sizeof *query + count * sizeof(uint32_t), error);
    if (query) {
        *query = (CookQuery){
            level, COOK_CULL_NONE, 0, {query->indices, world->room_count, query->indices, world->object_count, 0}};
        for (uint32_t i = 0; i < count; i++) {
            query->indices[i] = i;
        }
    }
    return query;
}
void cook_query_destroy(CookQuery *query) {
    if (query) {
        cook_release(cook_allocator(query->level), query);
    }
}
CookCull cook_query_cull(const CookQuery *query) {
    return query->cull;
}
void cook_query_set_cull(CookQuery *query, CookCull cull) {
    query->cull = cull;
}
uint32_t cook_query_depth(const CookQuery *query) {
    return query->depth;
}
void cook_query_set_depth(CookQuery *query, uint32_t depth) {
    query->depth = depth;
}
bool cook_query_set_shut(CookQuery *query, uint32_t room, uint32_t other, bool shut) {
    (void)query, (void)room, (void)other, (void)shut;
    return false;
}
void cook_query_follow(CookQuery *query, const CookBox *boxes) {
    (void)query, (void)boxes;
}
const CookVisible *cook_query_run(CookQuery *query, const CookCamera *camera) {
    (void)camera;
    return &query->visible;
}
