#include "cook/pose.h"

#include "runtime/support.h"
#include "runtime/transform.h"

#include <string.h>

typedef struct PosedNode {
    CookMatrix local;  // the game's, when `set`
    CookMatrix matrix; // to the space of its room or model
    bool set;
    bool steered; // it is set, or a node above it is
    bool moved;   // from the exported pose
} PosedNode;

typedef struct Rig {
    float time;
    bool timed, placed;
    CookMatrix placement;
    PosedNode nodes[];
} Rig;

typedef struct RigSlot {
    Rig *rig;     // NULL until it is changed
    bool steered; // of a room: the game has set a matrix of one of its rigs
} RigSlot;

struct CookPose {
    const CookWorld *world;
    const CookAllocator *allocator;
    uint32_t rig_count;
    uint32_t *steered_rooms; // in the same block, after the slots
    uint32_t steered_count;
    RigSlot slots[];
};

static const CookNode *rig_nodes(const CookWorld *world, uint32_t rig) {
    return world->nodes + cook_rig_hierarchy(world, rig)->nodes.first;
}

uint32_t cook_find_node(const CookWorld *world, uint32_t rig, const char *name) {
    const CookRange nodes = cook_rig_hierarchy(world, rig)->nodes;
    for (uint32_t node = 0; node < nodes.count; node++) {
        if (strcmp(cook_string(world, world->nodes[nodes.first + node].name), name) == 0) {
            return node;
        }
    }
    return COOK_NONE;
}

uint32_t cook_find_instance_rig(const CookWorld *world, const char *name) {
    for (uint32_t instance = 0; instance < world->instance_count; instance++) {
        if (strcmp(cook_string(world, world->objects[world->instances[instance].object].name), name) == 0) {
            return world->room_count + instance;
        }
    }
    return COOK_NONE;
}

CookPose *cook_pose_create(const CookLevel *level, CookError *error) {
    const CookWorld *world = cook_world(level);
    const uint32_t rig_count = world->room_count + world->instance_count;
    const uint64_t size =
        sizeof(CookPose) + (uint64_t)rig_count * sizeof(RigSlot) + (uint64_t)world->room_count * sizeof(uint32_t);
    CookPose *pose = cook_allocate(cook_allocator(level), size, error);
    if (pose) {
        memset(pose, 0, (size_t)size);
        pose->world = world;
        pose->allocator = cook_allocator(level);
        pose->rig_count = rig_count;
        pose->steered_rooms = (uint32_t *)(pose->slots + rig_count);
    }
    return pose;
}

void cook_pose_destroy(CookPose *pose) {
    if (!pose) {
        return;
    }
    for (uint32_t rig = 0; rig < pose->rig_count; rig++) {
        cook_release(pose->allocator, pose->slots[rig].rig);
    }
    cook_release(pose->allocator, pose);
}

// Works out the matrices of the nodes from `first` up to `end`, whose ancestors are up to date.
static void update(const CookPose *pose, uint32_t index, uint32_t first, uint32_t end) {
    Rig *rig = pose->slots[index].rig;
    for (uint32_t i = first; i < end; i++) {
        const CookNode *node = &rig_nodes(pose->world, index)[i];
        const PosedNode *parent = node->parent == COOK_NONE ? NULL : &rig->nodes[node->parent];
        PosedNode *posed = &rig->nodes[i];
        posed->steered = posed->set || (parent && parent->steered);
        posed->moved = posed->steered || (rig->timed && (node->flags & COOK_NODE_MOVES));
        if (!posed->moved) {
            posed->matrix = node->exported;
            continue;
        }
        const CookMatrix local = posed->set   ? posed->local
                                 : rig->timed ? cook_node_local(pose->world, node, rig->time)
                                              : node->local;
        posed->matrix = parent ? matrix_then(&local, &parent->matrix) : local;
    }
}

static CookStatus prepare_rig(CookPose *pose, uint32_t index, CookError *error) {
    if (index >= pose->rig_count) {
        return cook_fail(error, COOK_ERROR_ARGUMENT, "there is no rig %lu", (unsigned long)index);
    }
    if (pose->slots[index].rig) {
        return COOK_OK;
    }
    const uint32_t count = cook_rig_hierarchy(pose->world, index)->nodes.count;
    const uint64_t size = sizeof(Rig) + (uint64_t)count * sizeof(PosedNode);
    Rig *rig = cook_allocate(pose->allocator, size, error);
    if (!rig) {
        return COOK_ERROR_MEMORY;
    }
    pose->slots[index].rig = memset(rig, 0, (size_t)size);
    update(pose, index, 0, count);
    return COOK_OK;
}

static CookStatus set_rig_time(CookPose *pose, uint32_t rig, float seconds, CookError *error) {
    if (rig < pose->rig_count && !cook_rig_hierarchy(pose->world, rig)->animated) {
        return COOK_OK;
    }
    const CookStatus status = prepare_rig(pose, rig, error);
    if (status == COOK_OK) {
        pose->slots[rig].rig->time = seconds;
        pose->slots[rig].rig->timed = true;
        update(pose, rig, 0, cook_rig_hierarchy(pose->world, rig)->nodes.count);
    }
    return status;
}

CookStatus cook_pose_set_time(CookPose *pose, uint32_t rig, float seconds, CookError *error) {
    if (isnan(seconds)) {
        return cook_fail(error, COOK_ERROR_ARGUMENT, "the time is not a number");
    }
    if (rig != COOK_ALL_RIGS) {
        return set_rig_time(pose, rig, seconds, error);
    }
    CookStatus status = COOK_OK;
    for (rig = 0; rig < pose->rig_count && status == COOK_OK; rig++) {
        status = set_rig_time(pose, rig, seconds, error);
    }
    return status;
}

// Readies a rig for a matrix of the game's, which may take its objects anywhere.
static CookStatus prepare_to_steer(CookPose *pose, uint32_t rig, const CookMatrix *matrix, CookError *error) {
    if (matrix && !matrix_is_finite(matrix)) {
        return cook_fail(error, COOK_ERROR_ARGUMENT, "the matrix is not finite");
    }
    const CookStatus status = prepare_rig(pose, rig, error);
    if (status == COOK_OK) {
        const CookWorld *world = pose->world;
        const bool is_room = rig < world->room_count;
        const uint32_t room = is_room ? rig : world->objects[world->instances[rig - world->room_count].object].room;
        if (!pose->slots[room].steered) {
            pose->slots[room].steered = true;
            pose->steered_rooms[pose->steered_count++] = room;
        }
    }
    return status;
}

CookStatus cook_pose_set_node(CookPose *pose, uint32_t rig, uint32_t node, const CookMatrix *local, CookError *error) {
    if (rig < pose->rig_count && node >= cook_rig_hierarchy(pose->world, rig)->nodes.count) {
        return cook_fail(error, COOK_ERROR_ARGUMENT, "rig %lu has no node %lu", (unsigned long)rig,
                         (unsigned long)node);
    }
    const CookStatus status = prepare_to_steer(pose, rig, local, error);
    if (status == COOK_OK) {
        PosedNode *posed = &pose->slots[rig].rig->nodes[node];
        posed->set = local != NULL;
        posed->local = local ? *local : posed->local;
        update(pose, rig, node, node + 1 + rig_nodes(pose->world, rig)[node].descendants);
    }
    return status;
}

CookStatus cook_pose_set_placement(CookPose *pose, uint32_t rig, const CookMatrix *placement, CookError *error) {
    if (rig < pose->world->room_count) {
        return cook_fail(error, COOK_ERROR_ARGUMENT, "rig %lu is a room, which has no placement", (unsigned long)rig);
    }
    const CookStatus status = prepare_to_steer(pose, rig, placement, error);
    if (status == COOK_OK) {
        Rig *state = pose->slots[rig].rig;
        state->placed = placement != NULL;
        state->placement = placement ? *placement : state->placement;
    }
    return status;
}

static const Rig *find_rig(const CookPose *pose, uint32_t rig) {
    return pose ? pose->slots[rig].rig : NULL;
}

// NULL for a room.
static const CookMatrix *placement_of(const CookWorld *world, const Rig *state, uint32_t rig) {
    if (rig < world->room_count) {
        return NULL;
    }
    return state && state->placed ? &state->placement : &world->instances[rig - world->room_count].placement;
}

CookMatrix cook_node_matrix(const CookWorld *world, const CookPose *pose, uint32_t rig, uint32_t node) {
    const Rig *state = find_rig(pose, rig);
    const CookMatrix *matrix = state ? &state->nodes[node].matrix : &rig_nodes(world, rig)[node].exported;
    const CookMatrix *placement = placement_of(world, state, rig);
    return placement ? matrix_then(matrix, placement) : *matrix;
}

CookMatrix cook_mesh_matrix(const CookWorld *world, const CookPose *pose, uint32_t object, uint32_t mesh) {
    const uint32_t rig = cook_object_rig(world, object);
    const uint32_t node = world->meshes[mesh].node;
    const Rig *state = find_rig(pose, rig);
    if (!state || !state->nodes[node].moved) {
        const CookMatrix *placement = placement_of(world, state, rig);
        return placement ? *placement : matrix_identity();
    }
    const CookMatrix to_node = matrix_inverse(&rig_nodes(world, rig)[node].exported);
    const CookMatrix to_world = cook_node_matrix(world, pose, rig, node);
    return matrix_then(&to_node, &to_world);
}

static bool is_steered(const CookWorld *world, const Rig *state, const CookObject *object) {
    bool steered = state && state->placed;
    for (uint32_t i = 0; state && !steered && i < object->meshes.count; i++) {
        steered = state->nodes[world->meshes[object->meshes.first + i].node].steered;
    }
    return steered;
}

static bool is_dynamic(const CookWorld *world, const CookObject *object) {
    if (object->instance != COOK_NONE) {
        return world->instances[object->instance].bounding == COOK_BOUNDING_DYNAMIC;
    }
    return object->meshes.count &&
           rig_nodes(world, object->room)[world->meshes[object->meshes.first].node].bounding == COOK_BOUNDING_DYNAMIC;
}

CookVolume cook_object_volume(const CookWorld *world, const CookPose *pose, uint32_t object) {
    const CookObject *record = &world->objects[object];
    const uint32_t rig = cook_object_rig(world, object);
    const Rig *state = find_rig(pose, rig);
    CookVolume volume = record->volume;
    if (!state || !(is_steered(world, state, record) || (state->timed && is_dynamic(world, record)))) {
        return volume;
    }
    for (uint32_t i = 0; i < record->meshes.count; i++) {
        const uint32_t mesh = record->meshes.first + i;
        const CookNode *node = &rig_nodes(world, rig)[world->meshes[mesh].node];
        const CookMatrix matrix = cook_mesh_matrix(world, pose, object, mesh);
        const CookVolume posed = volume_placed(node->box, node->sphere, &matrix);
        volume = i ? volume_union(volume, posed) : posed;
    }
    volume.box = box_grown(volume.box, record->margin);
    volume.sphere.radius += record->margin;
    return volume;
}

CookVolume cook_room_volume(const CookWorld *world, const CookPose *pose, uint32_t room) {
    CookVolume volume = world->rooms[room].volume;
    const CookRange objects = world->rooms[room].objects;
    for (uint32_t i = objects.first; pose && pose->slots[room].steered && i < objects.first + objects.count; i++) {
        if (is_steered(world, find_rig(pose, cook_object_rig(world, i)), &world->objects[i])) {
            volume = volume_union(volume, cook_object_volume(world, pose, i));
        }
    }
    return volume;
}

const uint32_t *cook_pose_steered_rooms(const CookPose *pose, uint32_t *count) {
    *count = pose ? pose->steered_count : 0;
    return pose ? pose->steered_rooms : NULL;
}
