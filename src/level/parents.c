#include "level/parents.h"

#include <string.h>

static uint32_t *array_of_none(Arena *arena, uint32_t count) {
    return memset(ARENA_ARRAY(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
}

// Names repeat. Exporters write a parent before its children, so a name means the latest node to have had it, and
// failing that the first other one.
static void link_by_name(const Parents *parents, const AseScene *scene, Arena *arena) {
    Names firsts = {0};
    uint32_t *latest = array_of_none(arena, scene->node_count); // by the first node of each name
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const AseNode *node = &scene->nodes[i];
        const uint32_t first = node->parent ? names_find(&firsts, ase_text(scene, node->parent)) : COOK_NONE;
        parents->of[i] = first == COOK_NONE ? COOK_NONE : latest[first];
        latest[names_intern(arena, &firsts, ase_text(scene, node->name), i)] = i;
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        if (scene->nodes[i].parent && parents->of[i] == COOK_NONE) {
            const uint32_t first = names_find(&firsts, ase_text(scene, scene->nodes[i].parent));
            parents->of[i] = first == i ? latest[first] : first;
            parents->missing[i] = first == COOK_NONE;
        }
    }
}

static void cut_cycles(const Parents *parents, const AseScene *scene, const char *path, Arena *arena,
                       Diagnostics *diagnostics) {
    uint32_t *reached_from = array_of_none(arena, scene->node_count);
    for (uint32_t start = 0; start < scene->node_count; start++) {
        uint32_t at = start;
        for (; at != COOK_NONE && reached_from[at] == COOK_NONE; at = parents->of[at]) {
            reached_from[at] = start;
        }
        if (at != COOK_NONE && reached_from[at] == start) {
            const char *name = ase_text(scene, scene->nodes[at].name);
            report(diagnostics, CODE_PARENT_CYCLE, (Place){path, scene->nodes[at].line}, name,
                   "'%s' is its own ancestor, through its parent '%s'; correct its *NODE_PARENT", name,
                   ase_text(scene, scene->nodes[parents->of[at]].name));
            parents->of[at] = COOK_NONE;
        }
    }
}

static void order_depth_first(const Parents *parents, uint32_t count, Arena *arena) {
    uint32_t *first_child = array_of_none(arena, count);
    uint32_t *next_sibling = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t at = COOK_NONE;
    for (uint32_t i = count; i--;) {
        uint32_t *head = parents->of[i] == COOK_NONE ? &at : &first_child[parents->of[i]];
        next_sibling[i] = *head;
        *head = i;
    }
    for (uint32_t placed = 0; at != COOK_NONE;) {
        parents->order[placed++] = at;
        uint32_t next = first_child[at];
        for (; next == COOK_NONE && at != COOK_NONE; at = parents->of[at]) {
            next = next_sibling[at];
        }
        at = next;
    }
}

Parents parents_resolve(const AseScene *scene, const char *path, Arena *arena, Diagnostics *diagnostics) {
    const uint32_t count = scene->node_count;
    const Parents parents = {array_of_none(arena, count), ARENA_ZEROED(arena, bool, count),
                             ARENA_ARRAY(arena, uint32_t, count)};
    bool any_named = false;
    for (uint32_t i = 0; i < count; i++) {
        any_named |= scene->nodes[i].parent != 0;
    }
    if (any_named) {
        link_by_name(&parents, scene, arena);
    }
    for (uint32_t i = 0; i < count; i++) {
        const AseNode *node = &scene->nodes[i];
        if (parents.missing[i]) {
            const char *parent = ase_text(scene, node->parent);
            report(diagnostics, CODE_PARENT_MISSING, (Place){path, node->line}, parent,
                   "the parent '%s' of '%s' is not in the file; export it too, or unlink the object", parent,
                   ase_text(scene, node->name));
        }
        parents.of[i] = parents.of[i] == COOK_NONE ? node->group : parents.of[i];
    }
    cut_cycles(&parents, scene, path, arena, diagnostics);
    order_depth_first(&parents, count, arena);
    return parents;
}
