#include "diff/catalogue.h"

#include "base/record_names.h"
#include "base/text.h"

#include <string.h>
#include <xxhash.h>

typedef struct Lister {
    Catalogue *catalogue;
    Arena *arena;
    CookLevel *level;
    const CookWorld *world;
    const char **material_names, **texture_names; // as their items have them
    Item *item;                                   // that values go to
} Lister;

static const char *begin(Lister *lister, const char *kind, const char *room, const char *name) {
    Arena *arena = lister->arena;
    Catalogue *catalogue = lister->catalogue;
    const uint32_t index = catalogue->items.count;
    Item item = {kind, room, name,
                 .key = text_join(arena, (Texts){(const char *[]){kind, room ? room : "", name}, 3, 3}, "\n")};
    const uint32_t first = names_intern(arena, &catalogue->by_key, item.key, index);
    if (first != index) {
        const uint32_t ordinal = 1 + ++catalogue->items.items[first].namesakes;
        item.name = text_format(arena, "%s #%u", name, ordinal);
        item.key = text_format(arena, "%u\n%s", ordinal, item.key);
        names_intern(arena, &catalogue->by_key, item.key, index);
    }
    LIST_PUSH(arena, &catalogue->items, item);
    lister->item = &catalogue->items.items[index];
    return item.name;
}

static void add(const Lister *lister, Value value) {
    LIST_PUSH(lister->arena, &lister->item->values, value);
}

static void add_count(const Lister *lister, const char *field, uint64_t count) {
    add(lister, (Value){field, VALUE_COUNT, .number = count});
}

static void add_digest(const Lister *lister, const char *field, uint64_t digest) {
    add(lister, (Value){field, VALUE_DIGEST, .number = digest});
}

static void add_text(const Lister *lister, const char *field, const char *text) {
    add(lister, (Value){field, VALUE_TEXT, .text = text});
}

static void add_box(const Lister *lister, const char *field, CookBox box) {
    add(lister,
        (Value){field, VALUE_BOX, .floats = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}});
}

static void add_bounds(const Lister *lister, CookBox box, CookSphere sphere) {
    add_box(lister, "box", box);
    add(lister,
        (Value){"sphere", VALUE_SPHERE, .floats = {sphere.centre.x, sphere.centre.y, sphere.centre.z, sphere.radius}});
}

static const char *text_of(const Lister *lister, CookString text) {
    return cook_string(lister->world, text);
}

static void add_properties(const Lister *lister, CookRange range) {
    Texts pairs = {0};
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const CookProperty *property = &lister->world->properties[i];
        LIST_PUSH(
            lister->arena, &pairs,
            text_format(lister->arena, "%s=%s", text_of(lister, property->name), text_of(lister, property->value)));
    }
    add_text(lister, "properties", text_join(lister->arena, pairs, ", "));
}

#define MIX(digest, member) XXH3_64bits_withSeed(&(member), sizeof(member), digest)

static void list_textures(Lister *lister) {
    const CookWorld *world = lister->world;
    for (uint32_t i = 0; i < world->texture_count; i++) {
        const CookTexture *texture = &world->textures[i];
        const CookChunkInfo chunk = cook_chunk_info(lister->level, COOK_CHUNK_TEXTURE, i);
        lister->texture_names[i] = begin(lister, "texture", NULL, text_of(lister, texture->name));
        add_text(lister, "source", text_of(lister, texture->source));
        add_text(lister, "size", text_format(lister->arena, "%ux%u", texture->width, texture->height));
        add_text(lister, "format", cook_format_name(texture->format));
        add_count(lister, "mips", texture->mip_count);
        add_digest(lister, "texels", MIX(chunk.checksum, texture->flags));
        add_count(lister, "bytes", chunk.stored_size);
    }
}

static void list_materials(Lister *lister) {
    static const char *const slots[COOK_MAP_COUNT] = {"diffuse_map", "opacity_map", "normal_map"};
    const CookWorld *world = lister->world;
    for (uint32_t i = 0; i < world->material_count; i++) {
        CookMaterial rest = world->materials[i];
        lister->material_names[i] =
            begin(lister, "material", NULL, rest.name ? text_of(lister, rest.name) : "(unnamed)");
        add_text(lister, "method", method_name(rest.method));
        uint64_t samplers = 0;
        for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
            CookMap *map = &rest.maps[slot];
            const bool is_used = map->texture != COOK_NONE;
            add_text(lister, slots[slot], is_used ? lister->texture_names[map->texture] : "");
            samplers = is_used ? MIX(samplers, world->samplers[map->sampler]) : samplers;
            map->texture = map->sampler = 0;
        }
        rest.name = rest.method = 0;
        add_digest(lister, "samplers", samplers);
        add_digest(lister, "shading", MIX(0, rest));
    }
}

static uint64_t mesh_digest(const CookGeometryData *data, const CookMesh *mesh) {
    uint64_t digest = XXH3_64bits(data->vertices + mesh->first_vertex, mesh->vertex_count * sizeof(CookVertex));
    if (mesh->first_colour != COOK_NONE) {
        digest =
            XXH3_64bits_withSeed(data->colours + mesh->first_colour, mesh->vertex_count * sizeof(uint32_t), digest);
    }
    return XXH3_64bits_withSeed(data->indices + mesh->index_offset, (size_t)mesh->index_count * mesh->index_size,
                                digest);
}

// `data` is NULL when the other level has the same bytes.
static void add_meshes(const Lister *lister, CookRange meshes, const CookGeometryData *data) {
    const CookWorld *world = lister->world;
    uint64_t triangles = 0;
    uint64_t vertices = 0;
    uint64_t digest = 0;
    Texts materials = {0};
    for (const CookMesh *mesh = world->meshes + meshes.first; mesh < world->meshes + meshes.first + meshes.count;
         mesh++) {
        triangles += mesh->index_count / 3;
        vertices += mesh->vertex_count;
        digest = data ? 31 * digest + mesh_digest(data, mesh) : 0;
        for (uint32_t i = mesh->draws.first; i < mesh->draws.first + mesh->draws.count; i++) {
            LIST_PUSH(lister->arena, &materials, lister->material_names[world->draws[i].material]);
        }
    }
    add_count(lister, "triangles", triangles);
    add_count(lister, "vertices", vertices);
    add_digest(lister, "mesh", digest);
    add_text(lister, "materials", text_join(lister->arena, materials, ", "));
}

static void list_object(Lister *lister, const char *room, const CookObject *object, const CookGeometryData *data) {
    const CookWorld *world = lister->world;
    if (object->instance == COOK_NONE) {
        const uint32_t node =
            world->hierarchies[object->geometry].nodes.first + world->meshes[object->meshes.first].node;
        begin(lister, "object", room, text_of(lister, object->name));
        add_meshes(lister, object->meshes, data);
        add_text(lister, "bounding", bounding_name(world->nodes[node].bounding));
    } else {
        const CookInstance *instance = &world->instances[object->instance];
        begin(lister, "instance", room, text_of(lister, object->name));
        add_text(lister, "model", text_of(lister, world->models[instance->model].id));
        add_digest(lister, "placement", MIX(0, instance->placement));
        add_text(lister, "bounding", bounding_name(instance->bounding));
        add_properties(lister, instance->properties);
    }
    add_bounds(lister, object->volume.box, object->volume.sphere);
}

static uint64_t animation_digest(const CookWorld *world, const CookNode *node) {
    uint64_t digest = 0;
    for (int channel = 0; node->animation != COOK_NONE && channel < COOK_CHANNEL_COUNT; channel++) {
        const CookRange keys = world->animations[node->animation].tracks[channel];
        digest = XXH3_64bits_withSeed(world->keys + keys.first, keys.count * sizeof(CookKey), digest);
    }
    return digest;
}

// A target is an index, which shifts when other nodes come and go; the aim already shows where it is.
static uint64_t settings_digest(const CookWorld *world, const CookNode *node) {
    const uint64_t digest = MIX(node->bounding, node->kind);
    if (node->settings == COOK_NONE) {
        return digest;
    }
    if (node->kind == COOK_NODE_LIGHT) {
        CookLight light = world->lights[node->settings];
        light.aim.target = 0;
        return MIX(digest, light);
    }
    CookSceneCamera camera = world->cameras[node->settings];
    camera.aim.target = 0;
    return MIX(digest, camera);
}

// A still mesh with no parent is only an object. `model` is NULL for a room.
static void list_nodes(Lister *lister, uint32_t hierarchy, const char *room, const char *model) {
    const CookWorld *world = lister->world;
    const CookRange range = world->hierarchies[hierarchy].nodes;
    const CookNode *nodes = world->nodes + range.first;
    for (const CookNode *node = nodes; node < nodes + range.count; node++) {
        if (node->kind == COOK_NODE_MESH && node->parent == COOK_NONE && node->animation == COOK_NONE) {
            continue;
        }
        const char *name = text_of(lister, node->name);
        begin(lister, "node", room, model ? text_format(lister->arena, "%s/%s", model, name) : name);
        add_text(lister, "parent", node->parent == COOK_NONE ? "" : text_of(lister, nodes[node->parent].name));
        add_digest(lister, "placement", MIX(0, node->local));
        add_digest(lister, "animation", animation_digest(world, node));
        add_digest(lister, "settings", settings_digest(world, node));
    }
}

static void list_room(Lister *lister, uint32_t index, const CookGeometryData *data) {
    const CookWorld *world = lister->world;
    const CookRoom *room = &world->rooms[index];
    const char *id = begin(lister, "room", NULL, text_of(lister, room->id));
    add_text(lister, "file", text_of(lister, room->file));
    add_count(lister, "objects", room->objects.count);
    add_count(lister, "triangles", room->triangle_count);
    add_bounds(lister, room->volume.box, room->volume.sphere);
    add_properties(lister, room->properties);
    add_count(lister, "bytes", cook_chunk_info(lister->level, COOK_CHUNK_GEOMETRY, index).stored_size);
    for (uint32_t i = room->objects.first; i < room->objects.first + room->objects.count; i++) {
        list_object(lister, id, &world->objects[i], data);
    }
    list_nodes(lister, index, id, NULL);
    for (const CookDoor *door = world->doors + room->doors.first;
         door < world->doors + room->doors.first + room->doors.count; door++) {
        begin(lister, "door", NULL,
              text_format(lister->arena, "%s -> %s", id, text_of(lister, world->rooms[door->to].id)));
        add_properties(lister, door->properties);
    }
}

static void list_openings(Lister *lister) {
    const CookWorld *world = lister->world;
    for (const CookOpening *opening = world->openings; opening < world->openings + world->opening_count; opening++) {
        // In the order of their ids, which stays when the rooms are reordered.
        const char *a = text_of(lister, world->rooms[opening->rooms[0]].id);
        const char *b = text_of(lister, world->rooms[opening->rooms[1]].id);
        const bool in_order = strcmp(a, b) < 0;
        begin(lister, "opening", NULL, text_format(lister->arena, "%s - %s", in_order ? a : b, in_order ? b : a));
        add_box(lister, "box", opening->box);
    }
}

static void list_model(Lister *lister, uint32_t geometry, const CookGeometryData *data) {
    const CookModel *model = &lister->world->models[geometry - lister->world->room_count];
    const char *id = begin(lister, "model", NULL, text_of(lister, model->id));
    add_text(lister, "file", text_of(lister, model->file));
    add_meshes(lister, lister->world->geometries[geometry].meshes, data);
    add_bounds(lister, model->bounds.box, model->bounds.minimal);
    add_count(lister, "bytes", cook_chunk_info(lister->level, COOK_CHUNK_GEOMETRY, geometry).stored_size);
    list_nodes(lister, geometry, NULL, id);
}

// The same in both levels when a room or model of one name has the same stored bytes in each.
static const char *geometry_key(Arena *arena, const CookLevel *level, uint32_t index) {
    const CookWorld *world = cook_world(level);
    const bool is_room = index < world->room_count;
    const CookString id = is_room ? world->rooms[index].id : world->models[index - world->room_count].id;
    return text_format(arena, "%d %llx %s", is_room,
                       (unsigned long long)cook_chunk_info(level, COOK_CHUNK_GEOMETRY, index).checksum,
                       cook_string(world, id));
}

static void list_summary(Lister *lister) {
    const CookWorld *world = lister->world;
    begin(lister, "level", NULL, "");
    add_text(lister, "axes", choice_name(lister->arena, AXES_NAMES, world->summary->axes));
    add_count(lister, "depth", world->summary->depth);
    add_box(lister, "box", world->summary->bounds.box);
    add_properties(lister, world->summary->properties);
    add_count(lister, "bytes", cook_pak_size(lister->level));
}

void catalogue_level(Catalogue *catalogue, CookLevel *level, const CookLevel *other, Arena *arena, CookError *error) {
    const CookWorld *world = cook_world(level);
    Lister lister = {catalogue,
                     arena,
                     level,
                     world,
                     .material_names = ARENA_ARRAY(arena, const char *, world->material_count),
                     .texture_names = ARENA_ARRAY(arena, const char *, world->texture_count)};
    Names unchanged = {0};
    for (uint32_t i = 0; i < cook_world(other)->geometry_count; i++) {
        names_intern(arena, &unchanged, geometry_key(arena, other, i), i);
    }
    list_summary(&lister);
    list_textures(&lister);
    list_materials(&lister);
    for (uint32_t i = 0; i < world->geometry_count; i++) {
        const bool differs = names_find(&unchanged, geometry_key(arena, level, i)) == UINT32_MAX;
        const CookGeometryData *data = differs ? cook_load_geometry(level, i, error) : NULL;
        if (differs && !data) {
            return;
        }
        (i < world->room_count ? list_room : list_model)(&lister, i, data);
        if (data) {
            cook_free_geometry(level, i);
        }
    }
    list_openings(&lister);
}
