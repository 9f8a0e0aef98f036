// The node tree: rooms, their hierarchies and instances, and the cameras, lights and channels on them.
#include "export/exporter.h"

#include "base/text.h"

// 3ds Max's default picture, since an ASE camera has only a horizontal field of view.
#define CAMERA_ASPECT (4.0F / 3)

// A glTF node.
typedef struct Node {
    cJSON *object;
    uint32_t index;
} Node;

typedef struct SceneWriter {
    Exporter *exporter;
    cJSON *scene;
    uint32_t light_count;
} SceneWriter;

// A parent with no object stands for the scene.
static Node add_node(const SceneWriter *writer, Node parent, const char *name) {
    Node node = {.object = cJSON_CreateObject()};
    node.index = glb_add(&writer->exporter->glb, GLB_NODES, node.object);
    json_add(node.object, "name", json_text(name));
    json_add(parent.object ? glb_array(parent.object, "children") : glb_array(writer->scene, "nodes"), NULL,
             json_integer(node.index));
    return node;
}

// A child that exists only because glTF needs it.
static Node add_part(const SceneWriter *writer, Node parent, const char *name, const char *role) {
    return add_node(writer, parent, text_format(writer->exporter->glb.arena, "%s.%s", name, role));
}

static void set_rotation(Node node, Quaternion rotation) {
    float values[4];
    quaternion_store(rotation, values);
    if (!quaternion_is_identity(rotation)) {
        json_add(node.object, "rotation", json_floats(values, 4));
    }
}

static void add_channel(const SceneWriter *writer, Node node, const char *path, const uint32_t *samplers,
                        Motion motion) {
    if (!samplers || samplers[motion] == COOK_NONE) {
        return;
    }
    cJSON *channel = json_add(glb_array(writer->exporter->animation, "channels"), NULL, cJSON_CreateObject());
    json_add(channel, "sampler", json_integer(samplers[motion]));
    json_add(glb_object(channel, "target"), "node", json_integer(node.index));
    json_add(glb_object(channel, "target"), "path", json_text(path));
}

// Gives `node` its transform, and returns the node to hang things on. glTF cannot shear, so that takes two more.
static Node set_transform(const SceneWriter *writer, Node node, const char *name, const Parts *parts,
                          const uint32_t *samplers) {
    if (!vec3_equal(parts->translation, (CookVec3){0, 0, 0})) {
        json_add(node.object, "translation", json_vec3(parts->translation));
    }
    set_rotation(node, parts->rotation);
    add_channel(writer, node, "translation", samplers, MOTION_TRANSLATION);
    add_channel(writer, node, "rotation", samplers, MOTION_ROTATION);

    const bool sheared = !quaternion_is_identity(parts->axes) || (samplers && samplers[MOTION_INTO_AXES] != COOK_NONE);
    if (sheared) {
        node = add_part(writer, node, name, "scale");
        set_rotation(node, parts->axes);
        add_channel(writer, node, "rotation", samplers, MOTION_OUT_OF_AXES);
    }
    if (!vec3_equal(parts->scale, (CookVec3){1, 1, 1})) {
        json_add(node.object, "scale", json_vec3(parts->scale));
    }
    add_channel(writer, node, "scale", samplers, MOTION_SCALE);
    if (sheared) {
        node = add_part(writer, node, name, "axes");
        set_rotation(node, quaternion_reversed(parts->axes));
        add_channel(writer, node, "rotation", samplers, MOTION_INTO_AXES);
    }
    return node;
}

// A child that points its -Z along the aim, with +Y up, as glTF's cameras and lights do.
static Node add_aimed_node(const SceneWriter *writer, Node parent, const CookAim *aim, const char *name) {
    const CookVec3 back = vec3_scale(matrix_vector(&writer->exporter->to_gltf, aim->forward), -1);
    const CookVec3 up = matrix_vector(&writer->exporter->to_gltf, aim->up);
    const CookMatrix frame = {vec3_cross(up, back), up, back, {0, 0, 0}};
    const Node node = add_part(writer, parent, name, "aim");
    set_rotation(node, parts_of_matrix(&frame).rotation);
    return node;
}

static void add_camera(const SceneWriter *writer, Node parent, const CookSceneCamera *camera, const char *name) {
    const double field_of_view = clamp_float(camera->field_of_view, 1e-3F, 3.14F);
    const float nearest = camera->near_clip > 0 ? camera->near_clip : 0.1F;
    cJSON *object = cJSON_CreateObject();
    json_add(object, "name", json_text(name));
    json_add(object, "type", json_text("perspective"));
    cJSON *lens = glb_object(object, "perspective");
    json_add(lens, "aspectRatio", json_float(CAMERA_ASPECT));
    json_add(lens, "yfov", json_float((float)(2 * atan(tan(field_of_view / 2) / CAMERA_ASPECT))));
    json_add(lens, "znear", json_float(nearest));
    if (camera->far_clip > nearest) {
        json_add(lens, "zfar", json_float(camera->far_clip));
    }
    json_add(add_aimed_node(writer, parent, &camera->aim, name).object, "camera",
             json_integer(glb_add(&writer->exporter->glb, GLB_CAMERAS, object)));
}

static void add_light(SceneWriter *writer, Node parent, const CookLight *light, const char *name) {
    static const char *const types[] = {
        [COOK_LIGHT_POINT] = "point", [COOK_LIGHT_SPOT] = "spot", [COOK_LIGHT_DIRECTIONAL] = "directional"};
    static const char extension[] = "KHR_lights_punctual";
    Glb *glb = &writer->exporter->glb;
    cJSON *object = json_add(glb_array(glb_extension(glb, glb->root, extension), "lights"), NULL, cJSON_CreateObject());
    json_add(object, "name", json_text(name));
    json_add(object, "type", json_text(types[light->kind]));
    json_add(object, "color", export_colour(light->colour, 1));
    json_add(object, "intensity", json_float(light->flags & COOK_LIGHT_ON ? max_float(light->intensity, 0) : 0));
    if (light->kind != COOK_LIGHT_DIRECTIONAL && light->fade_end > 0) {
        json_add(object, "range", json_float(light->fade_end));
    }
    if (light->kind == COOK_LIGHT_SPOT) {
        const float outer = clamp_float(light->falloff / 2, 1e-3F, 1.57F);
        json_add(glb_object(object, "spot"), "innerConeAngle",
                 json_float(clamp_float(light->hotspot / 2, 0, outer * 0.999F)));
        json_add(glb_object(object, "spot"), "outerConeAngle", json_float(outer));
    }
    const Node node = add_aimed_node(writer, parent, &light->aim, name);
    json_add(glb_extension(glb, node.object, extension), "light", json_integer(writer->light_count++));
}

// A glTF node holds only one mesh.
static void add_meshes(const SceneWriter *writer, Node node, const ExportedNode *exported, const char *name) {
    for (uint32_t i = 0; i < exported->meshes.count; i++) {
        const Node holder = i > 0 || exported->mirrors ? add_part(writer, node, name, "mesh") : node;
        json_add(holder.object, "mesh", json_integer(exported->meshes.items[i]));
        if (exported->mirrors) {
            json_add(holder.object, "scale", json_vec3((CookVec3){-1, 1, 1}));
        }
    }
}

static void add_hierarchy(SceneWriter *writer, Node top, uint32_t hierarchy) {
    const CookWorld *world = writer->exporter->world;
    const CookRange range = world->hierarchies[hierarchy].nodes;
    Arena *scratch = writer->exporter->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    Node *added = ARENA_ARRAY(scratch, Node, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        const CookNode *source = &world->nodes[range.first + i];
        const ExportedNode *exported = &writer->exporter->nodes[range.first + i];
        const char *name = cook_string(world, source->name);
        const Node outer = add_node(writer, source->parent == COOK_NONE ? top : added[source->parent], name);
        added[i] = set_transform(writer, outer, name, &exported->local, exported->samplers);
        add_meshes(writer, added[i], exported, name);
        if (source->kind == COOK_NODE_CAMERA && source->settings != COOK_NONE) {
            add_camera(writer, added[i], &world->cameras[source->settings], name);
        } else if (source->kind == COOK_NODE_LIGHT && source->settings != COOK_NONE) {
            add_light(writer, added[i], &world->lights[source->settings], name);
        }
    }
    arena_rewind(scratch, mark);
}

static void add_properties(const SceneWriter *writer, cJSON *object, CookRange properties) {
    const CookWorld *world = writer->exporter->world;
    for (uint32_t i = properties.first; i < properties.first + properties.count; i++) {
        const char *name = text_valid(writer->exporter->glb.arena, cook_string(world, world->properties[i].name));
        json_add(glb_object(object, "extras"), name, json_text(cook_string(world, world->properties[i].value)));
    }
}

static void add_room(SceneWriter *writer, uint32_t index) {
    const CookWorld *world = writer->exporter->world;
    const CookRoom *room = &world->rooms[index];
    const Node top = add_node(writer, (Node){0}, cook_string(world, room->id));
    add_properties(writer, top.object, room->properties);
    add_hierarchy(writer, top, index);
    for (uint32_t i = room->objects.first; i < room->objects.first + room->objects.count; i++) {
        if (world->objects[i].instance == COOK_NONE) {
            continue;
        }
        const CookInstance *instance = &world->instances[world->objects[i].instance];
        const CookMatrix placement = exporter_matrix(writer->exporter, &instance->placement);
        const Parts parts = parts_of_matrix(&placement);
        const char *name = cook_string(world, world->objects[i].name);
        const Node node = add_node(writer, top, name);
        add_properties(writer, node.object, instance->properties);
        add_hierarchy(writer, set_transform(writer, node, name, &parts, NULL), world->room_count + instance->model);
    }
}

void export_scene(Exporter *exporter) {
    SceneWriter writer = {exporter, json_add(glb_array(exporter->glb.root, "scenes"), NULL, cJSON_CreateObject()), 0};
    json_add(exporter->glb.root, "scene", json_integer(0));
    add_properties(&writer, writer.scene, exporter->world->summary->properties);
    for (uint32_t room = 0; room < exporter->world->room_count; room++) {
        add_room(&writer, room);
    }
}
