#include "runtime/validate.h"

// No two tracks share keys, so a forged pak cannot make this slow.
static const char *validate_animations(const CookWorld *world) {
    uint64_t total = 0;
    for (uint32_t index = 0; index < world->animation_count; index++) {
        for (int channel = 0; channel < COOK_CHANNEL_COUNT; channel++) {
            const CookRange track = world->animations[index].tracks[channel];
            total += track.count;
            if (!range_fits(track, world->key_count) || total > world->key_count ||
                (!track.count && channel != COOK_CHANNEL_SHEAR)) {
                return "an animation";
            }
            for (uint32_t i = track.first; i < track.first + track.count; i++) {
                if (!ALL_FINITE(world->keys[i]) ||
                    (i > track.first && world->keys[i].time <= world->keys[i - 1].time)) {
                    return "an animation's key";
                }
            }
        }
    }
    return total == world->key_count ? NULL : "the list of keys";
}

static bool aim_is_valid(const CookAim *aim, uint32_t node_count) {
    return ALL_FINITE(aim->forward) && ALL_FINITE(aim->up) && index_or_none_fits(aim->target, node_count) &&
           isfinite(aim->target_distance);
}

static bool settings_are_valid(const CookWorld *world, const CookNode *node, uint32_t node_count) {
    if (node->kind == COOK_NODE_LIGHT && node->settings < world->light_count) {
        const CookLight *light = &world->lights[node->settings];
        const float numbers[] = {light->intensity, light->hotspot,    light->falloff,
                                 light->aspect,    light->fade_start, light->fade_end};
        return light->kind <= COOK_LIGHT_DIRECTIONAL && ALL_FINITE(light->colour) && ALL_FINITE(numbers) &&
               aim_is_valid(&light->aim, node_count);
    }
    if (node->kind == COOK_NODE_CAMERA && node->settings < world->camera_count) {
        const CookSceneCamera *camera = &world->cameras[node->settings];
        const float numbers[] = {camera->field_of_view, camera->near_clip, camera->far_clip};
        return ALL_FINITE(numbers) && aim_is_valid(&camera->aim, node_count);
    }
    return node->kind <= COOK_NODE_TARGET && node->kind != COOK_NODE_LIGHT && node->kind != COOK_NODE_CAMERA &&
           node->settings == COOK_NONE;
}

// The node's parent is the innermost earlier node whose subtree is still open, and the subtrees nest.
static bool place_is_valid(const CookNode *nodes, uint32_t index, uint32_t count) {
    uint32_t parent = index - 1;
    while (parent != COOK_NONE && parent + nodes[parent].descendants < index) {
        parent = nodes[parent].parent;
    }
    const CookNode *node = &nodes[index];
    if (parent == COOK_NONE) {
        return node->parent == COOK_NONE && node->root == COOK_NONE && node->descendants < count - index;
    }
    return node->parent == parent && node->root == (nodes[parent].root == COOK_NONE ? parent : nodes[parent].root) &&
           node->descendants <= parent + nodes[parent].descendants - index;
}

static bool node_is_valid(const CookWorld *world, const CookNode *node, uint32_t node_count) {
    return string_fits(world, node->name) && index_or_none_fits(node->animation, world->animation_count) &&
           node->bounding <= COOK_BOUNDING_DYNAMIC && settings_are_valid(world, node, node_count) &&
           ALL_FINITE(node->local) && ALL_FINITE(node->exported) && ALL_FINITE(node->box) && ALL_FINITE(node->sphere);
}

// The hierarchies share out the nodes in order.
static const char *validate_hierarchies(const CookWorld *world) {
    if (world->hierarchy_count != world->geometry_count) {
        return "the list of hierarchies";
    }
    uint32_t next = 0;
    uint64_t with_settings = 0;
    for (uint32_t index = 0; index < world->hierarchy_count; index++) {
        const CookHierarchy *hierarchy = &world->hierarchies[index];
        const uint32_t count = hierarchy->nodes.count;
        if (hierarchy->nodes.first != next || !range_fits(hierarchy->nodes, world->node_count) ||
            !isfinite(hierarchy->start) || !isfinite(hierarchy->end) || hierarchy->start > hierarchy->end) {
            return "a hierarchy";
        }
        for (uint32_t i = 0; i < count; i++) {
            if (!place_is_valid(world->nodes + next, i, count) ||
                !node_is_valid(world, &world->nodes[next + i], count)) {
                return "a node";
            }
            with_settings += world->nodes[next + i].settings != COOK_NONE;
        }
        const CookRange meshes = world->geometries[index].meshes;
        for (uint32_t i = 0; i < meshes.count; i++) {
            if (world->meshes[meshes.first + i].node >= count) {
                return "a mesh's node";
            }
        }
        next += count;
    }
    const bool whole = next == world->node_count && with_settings == (uint64_t)world->light_count + world->camera_count;
    return whole ? NULL : "the list of nodes";
}

static const char *validate_models(const CookWorld *world) {
    if (world->model_count != world->geometry_count - world->room_count) {
        return "the list of models";
    }
    for (uint32_t i = 0; i < world->model_count; i++) {
        const CookModel *model = &world->models[i];
        if (!string_fits(world, model->id) || !string_fits(world, model->file) || !ALL_FINITE(model->bounds)) {
            return "a model";
        }
    }
    return NULL;
}

// Instances are in the order of their objects.
static const char *validate_instances(const CookWorld *world) {
    uint32_t next = 0;
    for (uint32_t index = 0; index < world->object_count; index++) {
        const CookObject *object = &world->objects[index];
        if (object->instance == COOK_NONE) {
            continue;
        }
        if (object->instance != next || next == world->instance_count) {
            return "an object's instance";
        }
        const CookInstance *instance = &world->instances[next++];
        if (instance->object != index || instance->model >= world->model_count ||
            object->geometry != world->room_count + instance->model || instance->bounding > COOK_BOUNDING_DYNAMIC ||
            !range_fits(instance->properties, world->property_count) || !ALL_FINITE(instance->placement)) {
            return "an instance";
        }
    }
    return next == world->instance_count ? NULL : "the list of instances";
}

const char *cook_validate_scene(const CookWorld *world) {
    const char *fault = validate_animations(world);
    fault = fault ? fault : validate_hierarchies(world);
    fault = fault ? fault : validate_models(world);
    return fault ? fault : validate_instances(world);
}
