// Any bytes as world.xml: what the reader returns must be safe to use, and the door graph sound.
#include "base/vector.h"
#include "level/door_graph.h"
#include "source/written_path.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void check_properties(Arena *arena, const WorldProperties *properties) {
    Names names = {0};
    for (uint32_t i = 0; i < properties->count; i++) {
        require(names_intern(arena, &names, properties->items[i].name, i) == i && properties->items[i].value);
    }
}

static void check_room(Arena *arena, const World *world, const WorldRoom *room) {
    require(*room->id && room->line > 0 && strcmp(room->id, text_valid(arena, room->id)) == 0);
    check_properties(arena, &room->properties);
    const WrittenPath path = written_path(arena, room->file);
    require(path.first <= path.count);
    for (uint32_t i = 0; i < path.count; i++) {
        require(*path.names[i] && !strpbrk(path.names[i], "/\\") && strcmp(path.names[i], "..") != 0);
    }
    for (uint32_t i = 0; i < room->instances.count; i++) {
        const WorldInstance *instance = &room->instances.items[i];
        require(*instance->name && instance->model < world->models.count);
        require(vec3_is_finite(instance->position) && vec3_is_finite(instance->rotation));
        require(vec3_is_finite(instance->scale) && instance->scale.x != 0 && instance->scale.y != 0 &&
                instance->scale.z != 0);
        require(!instance->bounds.has_sphere || (!instance->bounds.has_margin && instance->bounds.sphere.radius >= 0));
        check_properties(arena, &instance->properties);
    }
}

static void check_graph(const World *world, const DoorGraph *graph) {
    uint32_t next = 0;
    for (uint32_t room = 0; room < world->rooms.count; room++) {
        require(graph->room_doors[room].first == next);
        for (uint32_t i = 0; i < graph->room_doors[room].count; i++) {
            const GraphDoor *door = &graph->doors[next++];
            require(door->from == room && door->to != room && door->to < world->rooms.count);
            require(!door->source->has_box || !box_is_empty(door->source->box));
        }
    }
    require(next == graph->door_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_create(NULL);
    Diagnostics diagnostics = {.arena = arena};
    World world;
    if (world_read(&world, "world.xml", (Bytes){data, size}, arena, &diagnostics)) {
        for (uint32_t i = 0; i < world.rooms.count; i++) {
            check_room(arena, &world, &world.rooms.items[i]);
        }
        for (uint32_t i = 0; i < world.texture_rules.count; i++) {
            const TextureRule *rule = &world.texture_rules.items[i];
            require(*rule->name && rule->address_u <= COOK_ADDRESS_MIRROR_ONCE &&
                    rule->max_size <= COOK_MAX_TEXTURE_SIZE);
        }
        const DoorGraph graph = door_graph_build(&world, arena, &diagnostics);
        check_graph(&world, &graph);
    } else {
        require(diagnostics_fatal(&diagnostics));
    }
    arena_destroy(arena);
    return 0;
}
