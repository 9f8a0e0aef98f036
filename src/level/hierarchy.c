#include "level/hierarchy.h"

#include "cook/pose.h"
#include "level/parents.h"
#include "level/tracks.h"
#include "runtime/transform.h"
#include "texture/srgb.h"

// No part of a node's matrix or of its inverse is larger, so that their products stay finite.
static const float largest_part = 1e15F;

// One hierarchy, while it is added.
typedef struct Tree {
    Build *build;
    const AseScene *scene;
    Parents parents;
    uint32_t first;   // in the table of nodes
    uint32_t *places; // of the scene's nodes in the hierarchy
} Tree;

CookMatrix matrix_in_axes(CookAxes axes, const CookMatrix *m) {
    const CookVec3 y = axes == COOK_AXES_SOURCE ? m->y : m->z;
    const CookVec3 z = axes == COOK_AXES_SOURCE ? m->z : vec3_scale(m->y, axes == COOK_AXES_GL ? -1 : 1);
    return (CookMatrix){axes_from_source(axes, m->x), axes_from_source(axes, y), axes_from_source(axes, z),
                        axes_from_source(axes, m->origin)};
}

CookBounding bounding_of(const WorldBounds *bounds) {
    return bounds->mode == WORLD_BOUNDING_DYNAMIC          ? COOK_BOUNDING_DYNAMIC
           : bounds->mode == WORLD_BOUNDING_STATIC_SUBTREE ? COOK_BOUNDING_SUBTREE
                                                           : COOK_BOUNDING_STATIC;
}

static float largest_of(const CookMatrix *m) {
    return vec3_largest(
        vec3_max(vec3_max(vec3_abs(m->x), vec3_abs(m->y)), vec3_max(vec3_abs(m->z), vec3_abs(m->origin))));
}

static bool is_invertible(const CookMatrix *m) {
    const CookMatrix inverse = matrix_inverse(m);
    const CookMatrix directions = {vec3_normalise(m->x), vec3_normalise(m->y), vec3_normalise(m->z), m->origin};
    return matrix_is_finite(m) && matrix_is_finite(&inverse) && largest_of(m) <= largest_part &&
           largest_of(&inverse) <= largest_part && fabsf(matrix_determinant(&directions)) > 1e-5F;
}

// A flattened node gets its lost axis back. Its vertices are flat already, so they are drawn the same.
static CookMatrix made_invertible(CookMatrix m) {
    if (is_invertible(&m)) {
        return m;
    }
    const CookMatrix choices[] = {
        {vec3_normalise(vec3_cross(m.y, m.z)), m.y, m.z, m.origin},
        {m.x, vec3_normalise(vec3_cross(m.z, m.x)), m.z, m.origin},
        {m.x, m.y, vec3_normalise(vec3_cross(m.x, m.y)), m.origin},
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, m.origin},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (is_invertible(&choices[i])) {
            return choices[i];
        }
    }
    return matrix_identity();
}

static CookNode *node_at(const Tree *tree, uint32_t place) {
    return &tree->build->tables.nodes.items[tree->first + place];
}

static CookMatrix local_under(const Tree *tree, uint32_t parent, const CookMatrix *exported) {
    if (parent == COOK_NONE) {
        return *exported;
    }
    const CookMatrix inverse = matrix_inverse(&node_at(tree, parent)->exported);
    return matrix_then(exported, &inverse);
}

// Fills in what follows from its parent, and returns its place.
static uint32_t push_node(const Tree *tree, CookNode node) {
    node.local = local_under(tree, node.parent, &node.exported);
    node.root = COOK_NONE;
    node.flags = node.animation == COOK_NONE ? 0 : COOK_NODE_MOVES;
    if (node.parent != COOK_NONE) {
        const CookNode *parent = node_at(tree, node.parent);
        node.root = parent->root == COOK_NONE ? node.parent : parent->root;
        node.flags |= parent->flags & COOK_NODE_MOVES;
        node.bounding = parent->bounding == COOK_BOUNDING_DYNAMIC ? COOK_BOUNDING_DYNAMIC : node.bounding;
    }
    LIST_PUSH(tree->build->arena, &tree->build->tables.nodes, node);
    return tree->build->tables.nodes.count - 1 - tree->first;
}

static bool nearly_equal(const CookMatrix *a, const CookMatrix *b) {
    const CookMatrix turns = {vec3_sub(a->x, b->x), vec3_sub(a->y, b->y), vec3_sub(a->z, b->z), {0, 0, 0}};
    const float apart = vec3_length(vec3_sub(a->origin, b->origin));
    return largest_of(&turns) <= 1e-3F * matrix_stretch(b) && apart <= 1e-3F + 1e-6F * vec3_length(b->origin);
}

// Tracks are in the parent's space. Where the file lacks the parent's matrix, it is whatever takes the animation to
// the exported pose, and a helper with that matrix goes above the node. Returns the node's parent.
static uint32_t add_anchor(const Tree *tree, const AseNode *source, const CookNode *node) {
    const CookWorld world = build_world(tree->build);
    const CookMatrix animated = cook_node_local(&world, node, tree->scene->timing->exported);
    const CookMatrix local = local_under(tree, node->parent, &node->exported);
    const CookMatrix inverse = matrix_inverse(&animated);
    const CookMatrix exported = matrix_then(&inverse, &node->exported);
    if (nearly_equal(&animated, &local) || !is_invertible(&exported)) {
        return node->parent;
    }
    return push_node(tree, (CookNode){.name = build_string(tree->build, ase_text(tree->scene, source->parent)),
                                      .parent = node->parent,
                                      .kind = COOK_NODE_HELPER,
                                      .settings = COOK_NONE,
                                      .animation = COOK_NONE,
                                      .exported = exported});
}

static void add_node(const Tree *tree, uint32_t index, CookBounding bounding) {
    const AseScene *scene = tree->scene;
    const AseNode *source = &scene->nodes[index];
    const Tables *tables = &tree->build->tables;
    const uint32_t parent = tree->parents.of[index];
    const uint32_t settings_before = source->kind == COOK_NODE_LIGHT ? tables->lights.count : tables->cameras.count;
    CookNode node = {
        .name = build_string(tree->build, ase_text(scene, source->name)),
        .parent = parent == COOK_NONE ? COOK_NONE : tree->places[parent],
        .kind = source->kind,
        .settings = source->settings == COOK_NONE ? COOK_NONE : settings_before + source->settings,
        .animation = COOK_NONE,
        .bounding = bounding,
        .exported = made_invertible(matrix_in_axes(tree->build->settings->axes, &source->matrix)),
    };
    if (tracks_change(scene, source)) {
        const CookMatrix local = local_under(tree, node.parent, &node.exported);
        node.animation = tracks_add(tree->build, scene, source, &local);
        const bool parent_unknown = tree->parents.missing[index] || source->kind == COOK_NODE_TARGET ||
                                    (parent != COOK_NONE && !scene->nodes[parent].placed);
        if (parent_unknown && source->placed) {
            node.parent = add_anchor(tree, source, &node);
        }
    }
    tree->places[index] = push_node(tree, node);
}

static CookAim aim_in_level(const Tree *tree, CookAim aim) {
    const CookAxes axes = tree->build->settings->axes;
    return (CookAim){axes_from_source(axes, aim.forward), axes_from_source(axes, aim.up),
                     aim.target == COOK_NONE ? COOK_NONE : tree->places[aim.target], aim.target_distance};
}

static void add_settings(const Tree *tree) {
    Build *build = tree->build;
    for (uint32_t i = 0; i < tree->scene->light_count; i++) {
        CookLight light = tree->scene->lights[i];
        light.aim = aim_in_level(tree, light.aim);
        for (int part = 0; part < 3; part++) {
            light.colour[part] = srgb_to_linear(clamp_float(light.colour[part], 0, 1));
        }
        LIST_PUSH(build->arena, &build->tables.lights, light);
    }
    for (uint32_t i = 0; i < tree->scene->camera_count; i++) {
        CookSceneCamera camera = tree->scene->cameras[i];
        camera.aim = aim_in_level(tree, camera.aim);
        LIST_PUSH(build->arena, &build->tables.cameras, camera);
    }
}

// The scene's own range, or else that of the keys from `first_key` on.
static void set_range(CookHierarchy *hierarchy, const Tree *tree, uint32_t first_key) {
    const Tables *tables = &tree->build->tables;
    hierarchy->animated = tables->keys.count > first_key;
    if (!hierarchy->animated) {
        return;
    }
    hierarchy->start = tree->scene->timing->start;
    hierarchy->end = tree->scene->timing->end;
    const bool is_stated = hierarchy->start < hierarchy->end;
    for (uint32_t i = first_key; i < tables->keys.count && !is_stated; i++) {
        hierarchy->start = min_float(hierarchy->start, tables->keys.items[i].time);
        hierarchy->end = max_float(hierarchy->end, tables->keys.items[i].time);
    }
}

const uint32_t *hierarchy_add(Build *build, const Asset *asset, const WorldObjects *objects) {
    Arena *scratch = build->worker->scratch;
    const AseScene *scene = &asset->scene;
    const Tree tree = {build, scene, parents_resolve(scene, asset->path, scratch, build->diagnostics),
                       build->tables.nodes.count, ARENA_ARRAY(scratch, uint32_t, scene->node_count)};
    Names described = {0};
    for (uint32_t i = 0; i < objects->count; i++) {
        names_intern(scratch, &described, objects->items[i].name, i);
    }
    const uint32_t first_key = build->tables.keys.count;
    LIST_RESERVE(build->arena, &build->tables.nodes, scene->node_count);
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const uint32_t index = tree.parents.order[i];
        const uint32_t object = names_find(&described, ase_text(scene, scene->nodes[index].name));
        add_node(&tree, index,
                 object == COOK_NONE ? COOK_BOUNDING_STATIC : bounding_of(&objects->items[object].bounds));
    }
    CookHierarchy hierarchy = {.nodes = {tree.first, build->tables.nodes.count - tree.first}};
    for (uint32_t place = hierarchy.nodes.count; place--;) {
        const CookNode *node = node_at(&tree, place);
        if (node->parent != COOK_NONE) {
            node_at(&tree, node->parent)->descendants += 1 + node->descendants;
        }
    }
    add_settings(&tree);
    set_range(&hierarchy, &tree, first_key);
    LIST_PUSH(build->arena, &build->tables.hierarchies, hierarchy);
    return tree.places;
}
