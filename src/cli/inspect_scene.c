// The hierarchies of rooms and models, with their lights and cameras, and the models' instances.
#include "base/angle.h"
#include "base/record_names.h"
#include "base/vector.h"
#include "cli/inspect.h"
#include "cli/table.h"

enum {
    DEEPEST_INDENT = 20
};

static const char *const kind_names[] = {"mesh", "helper", "shape", "light", "camera", "group", "target"};
static const char *const light_names[] = {"point", "spot", "directional"};
static const char *const channel_names[] = {"position", "rotation", "scale", "shear"};

// What --room and --object leave of the scene.
typedef struct Scene {
    const Inspection *inspection;
    const CookWorld *world;
    Arena *arena;
    uint32_t *shown_instances; // of each model
} Scene;

static bool shows_model(const Scene *scene, uint32_t model) {
    const Options *options = scene->inspection->session->options;
    return scene->shown_instances[model] || (!options->room && !options->object);
}

static bool shows_hierarchy(const Scene *scene, uint32_t index) {
    const uint32_t rooms = scene->world->room_count;
    if (index >= rooms) {
        return shows_model(scene, index - rooms);
    }
    return scene->inspection->shows_room[index] && !scene->inspection->session->options->object;
}

static const char *owner_id(const CookWorld *world, uint32_t hierarchy) {
    const uint32_t rooms = world->room_count;
    return cook_string(world, hierarchy < rooms ? world->rooms[hierarchy].id : world->models[hierarchy - rooms].id);
}

static cJSON *index_json(uint32_t index) {
    return index == COOK_NONE ? cJSON_CreateNull() : json_integer(index);
}

static cJSON *matrix_json(const CookMatrix *matrix) {
    cJSON *rows = cJSON_CreateArray();
    json_add(rows, NULL, json_vec3(matrix->x));
    json_add(rows, NULL, json_vec3(matrix->y));
    json_add(rows, NULL, json_vec3(matrix->z));
    json_add(rows, NULL, json_vec3(matrix->origin));
    return rows;
}

static void add_aim(cJSON *entry, const CookNode *node, const CookAim *aim) {
    json_add(entry, "direction", json_vec3(vec3_normalise(matrix_vector(&node->exported, aim->forward))));
    json_add(entry, "target", index_json(aim->target));
}

static void add_light(cJSON *entry, const CookNode *node, const CookLight *light) {
    json_add(entry, "type", json_text(light_names[light->kind]));
    json_add(entry, "on", cJSON_CreateBool((light->flags & COOK_LIGHT_ON) != 0));
    json_add(entry, "shadows", cJSON_CreateBool((light->flags & COOK_LIGHT_SHADOWS) != 0));
    json_add(entry, "colour", json_floats(light->colour, 3));
    json_add(entry, "intensity", json_float(light->intensity));
    json_add(entry, "hotspot", json_float(light->hotspot));
    json_add(entry, "falloff", json_float(light->falloff));
    json_add(entry, "fade", json_floats((const float[]){light->fade_start, light->fade_end}, 2));
    add_aim(entry, node, &light->aim);
}

static void add_camera(cJSON *entry, const CookNode *node, const CookSceneCamera *camera) {
    json_add(entry, "field_of_view", json_float(camera->field_of_view));
    json_add(entry, "near", json_float(camera->near_clip));
    json_add(entry, "far", json_float(camera->far_clip));
    add_aim(entry, node, &camera->aim);
}

static cJSON *node_json(const CookWorld *world, const CookNode *node) {
    cJSON *entry = cJSON_CreateObject();
    json_add(entry, "name", json_text(cook_string(world, node->name)));
    json_add(entry, "kind", json_text(kind_names[node->kind]));
    json_add(entry, "parent", index_json(node->parent));
    json_add(entry, "root", index_json(node->root));
    json_add(entry, "bounding", json_text(bounding_name(node->bounding)));
    json_add(entry, "moves", cJSON_CreateBool((node->flags & COOK_NODE_MOVES) != 0));
    json_add(entry, "local", matrix_json(&node->local));
    json_add(entry, "position", json_vec3(node->exported.origin));
    cJSON *keys = node->animation == COOK_NONE ? NULL : json_add(entry, "keys", cJSON_CreateObject());
    for (int channel = 0; keys && channel < COOK_CHANNEL_COUNT; channel++) {
        json_add(keys, channel_names[channel], json_integer(world->animations[node->animation].tracks[channel].count));
    }
    if (node->kind == COOK_NODE_LIGHT) {
        add_light(json_add(entry, "light", cJSON_CreateObject()), node, &world->lights[node->settings]);
    } else if (node->kind == COOK_NODE_CAMERA) {
        add_camera(json_add(entry, "camera", cJSON_CreateObject()), node, &world->cameras[node->settings]);
    }
    return entry;
}

static cJSON *hierarchy_json(const CookWorld *world, uint32_t index) {
    const CookHierarchy *hierarchy = &world->hierarchies[index];
    cJSON *entry = cJSON_CreateObject();
    json_add(entry, index < world->room_count ? "room" : "model", json_text(owner_id(world, index)));
    if (hierarchy->animated) {
        json_add(entry, "seconds", json_floats((const float[]){hierarchy->start, hierarchy->end}, 2));
    }
    cJSON *nodes = json_add(entry, "nodes", cJSON_CreateArray());
    for (uint32_t i = 0; i < hierarchy->nodes.count; i++) {
        json_add(nodes, NULL, node_json(world, &world->nodes[hierarchy->nodes.first + i]));
    }
    return entry;
}

static uint32_t model_triangles(const CookWorld *world, uint32_t model) {
    const CookRange meshes = world->geometries[world->room_count + model].meshes;
    uint32_t count = 0;
    for (uint32_t i = 0; i < meshes.count; i++) {
        count += world->meshes[meshes.first + i].index_count / 3;
    }
    return count;
}

static cJSON *instance_json(const CookWorld *world, const CookInstance *instance) {
    const CookObject *object = &world->objects[instance->object];
    cJSON *entry = cJSON_CreateObject();
    json_add(entry, "name", json_text(cook_string(world, object->name)));
    json_add(entry, "room", json_text(owner_id(world, object->room)));
    json_add(entry, "model", json_text(owner_id(world, object->geometry)));
    json_add(entry, "bounding", json_text(bounding_name(instance->bounding)));
    json_add(entry, "placement", matrix_json(&instance->placement));
    return entry;
}

static void add_json(const Scene *scene, cJSON *document) {
    const CookWorld *world = scene->world;
    cJSON *models = json_add(document, "models", cJSON_CreateArray());
    for (uint32_t i = 0; i < world->model_count; i++) {
        if (shows_model(scene, i)) {
            cJSON *entry = json_add(models, NULL, cJSON_CreateObject());
            json_add(entry, "id", json_text(cook_string(world, world->models[i].id)));
            json_add(entry, "file", json_text(cook_string(world, world->models[i].file)));
            json_add(entry, "triangles", json_integer(model_triangles(world, i)));
            json_add(entry, "instances", json_integer(scene->shown_instances[i]));
            json_add_box(entry, world->models[i].bounds.box);
        }
    }
    cJSON *instances = json_add(document, "instances", cJSON_CreateArray());
    for (uint32_t i = 0; i < world->instance_count; i++) {
        if (scene->inspection->shows_object[world->instances[i].object]) {
            json_add(instances, NULL, instance_json(world, &world->instances[i]));
        }
    }
    cJSON *hierarchies = json_add(document, "hierarchies", cJSON_CreateArray());
    for (uint32_t i = 0; i < world->hierarchy_count; i++) {
        if (shows_hierarchy(scene, i)) {
            json_add(hierarchies, NULL, hierarchy_json(world, i));
        }
    }
}

static void print_models(const Scene *scene) {
    const CookWorld *world = scene->world;
    Table table = table_create(scene->arena, "llrr", "MODEL\tFILE\tTRIANGLES\tINSTANCES");
    for (uint32_t i = 0; i < world->model_count; i++) {
        if (shows_model(scene, i)) {
            table_text(&table, cook_string(world, world->models[i].id));
            table_text(&table, cook_string(world, world->models[i].file));
            table_count(&table, model_triangles(world, i));
            table_count(&table, scene->shown_instances[i]);
        }
    }
    table_print_section(&table);
}

static const char *node_notes(const Scene *scene, const CookNode *node) {
    const CookWorld *world = scene->world;
    Texts notes = {0};
    if (node->kind == COOK_NODE_LIGHT) {
        const CookLight *light = &world->lights[node->settings];
        const char *note = text_format(scene->arena, "%s, intensity %g%s", light_names[light->kind],
                                       (double)light->intensity, light->flags & COOK_LIGHT_ON ? "" : ", off");
        LIST_PUSH(scene->arena, &notes, note);
    } else if (node->kind == COOK_NODE_CAMERA) {
        const double degrees = world->cameras[node->settings].field_of_view * (180 / ANGLE_PI);
        LIST_PUSH(scene->arena, &notes, text_format(scene->arena, "%.1f degrees wide", degrees));
    }
    for (int channel = 0; node->animation != COOK_NONE && channel < COOK_CHANNEL_SHEAR; channel++) {
        const uint32_t count = world->animations[node->animation].tracks[channel].count;
        if (count > 1) {
            LIST_PUSH(scene->arena, &notes, text_format(scene->arena, "%u %s keys", count, channel_names[channel]));
        }
    }
    if (node->bounding != COOK_BOUNDING_STATIC) {
        LIST_PUSH(scene->arena, &notes, bounding_name(node->bounding));
    }
    return text_join(scene->arena, notes, ", ");
}

// Meshes that stand alone and still are in the table of bounds already.
static bool is_plain(const CookNode *node) {
    return node->kind == COOK_NODE_MESH && node->parent == COOK_NONE && !node->descendants &&
           node->flags == COOK_NODE_HAS_MESH && node->bounding == COOK_BOUNDING_STATIC;
}

static void add_node_rows(const Scene *scene, Table *table, uint32_t index) {
    const CookWorld *world = scene->world;
    const CookHierarchy *hierarchy = &world->hierarchies[index];
    uint32_t *depths = ARENA_ARRAY(scene->arena, uint32_t, hierarchy->nodes.count);
    bool any = false;
    for (uint32_t i = 0; i < hierarchy->nodes.count; i++) {
        const CookNode *node = &world->nodes[hierarchy->nodes.first + i];
        depths[i] = node->parent == COOK_NONE ? 1 : min_u32(depths[node->parent] + 1, DEEPEST_INDENT);
        if (is_plain(node)) {
            continue;
        }
        if (!any) {
            table_cell(table, "%s %s", index < world->room_count ? "room" : "model", owner_id(world, index));
            table_skip(table, 4);
            table_text(table, hierarchy->animated ? text_format(scene->arena, "animated from %g to %g s",
                                                                (double)hierarchy->start, (double)hierarchy->end)
                                                  : "");
        }
        any = true;
        table_cell(table, "%*s%s", 2 * (int)depths[i], "", cook_string(world, node->name));
        table_text(table, kind_names[node->kind]);
        for (int axis = 0; axis < 3; axis++) {
            table_length(table, vec3_at(node->exported.origin, axis));
        }
        table_text(table, node_notes(scene, node));
    }
}

static void print_nodes(const Scene *scene) {
    Table table = table_create(scene->arena, "llrrrl", "NODE\tKIND\tX\tY\tZ\tNOTES");
    for (uint32_t i = 0; i < scene->world->hierarchy_count; i++) {
        if (shows_hierarchy(scene, i)) {
            add_node_rows(scene, &table, i);
        }
    }
    table_print_section(&table);
}

void inspect_scene(const Inspection *inspection) {
    const CookWorld *world = inspection->world;
    Arena *arena = inspection->session->arena;
    const Scene scene = {inspection, world, arena, ARENA_ZEROED(arena, uint32_t, world->model_count)};
    for (uint32_t i = 0; i < world->instance_count; i++) {
        scene.shown_instances[world->instances[i].model] += inspection->shows_object[world->instances[i].object];
    }
    if (inspection->session->json) {
        add_json(&scene, inspection->session->json);
    } else {
        print_models(&scene);
        print_nodes(&scene);
    }
}
