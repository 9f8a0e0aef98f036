// Poses a level's hierarchies, at a time of their animation or from matrices that the game sets.
//
// A rig is one copy of a hierarchy: each room has one, and so has each instance. Rig N is room N, and rig
// room_count + N is instance N. Wherever a const pose is taken, NULL means the level as it was exported.
// Calls that take a const pose may run on several threads at once, and their indices must be in range.
#ifndef COOK_POSE_H
#define COOK_POSE_H

#include "level.h"

#define COOK_ALL_RIGS COOK_NONE

typedef struct CookPose CookPose;

static inline uint32_t cook_object_rig(const CookWorld *world, uint32_t object) {
    const CookObject *record = &world->objects[object];
    return record->instance == COOK_NONE ? record->room : world->room_count + record->instance;
}

static inline const CookHierarchy *cook_rig_hierarchy(const CookWorld *world, uint32_t rig) {
    const uint32_t rooms = world->room_count;
    return &world->hierarchies[rig < rooms ? rig : rooms + world->instances[rig - rooms].model];
}

// The first node of the rig with this name, counted from its hierarchy's first; or COOK_NONE.
COOK_API uint32_t cook_find_node(const CookWorld *world, uint32_t rig, const char *name);

// The rig of the first instance with this name, or COOK_NONE.
COOK_API uint32_t cook_find_instance_rig(const CookWorld *world, const char *name);

// Starts as the level was exported, and takes more memory only for the rigs that are then changed. Destroy it before
// the level is closed. Returns NULL on failure.
COOK_API CookPose *cook_pose_create(const CookLevel *level, CookError *error);

// Takes NULL.
COOK_API void cook_pose_destroy(CookPose *pose);

// Moves a rig, or COOK_ALL_RIGS, to a time in seconds. Tracks hold still outside their keys; to loop, wrap the time
// into the hierarchy's range.
COOK_API CookStatus cook_pose_set_time(CookPose *pose, uint32_t rig, float seconds, CookError *error);

// Gives a node a local matrix in place of its own and its animation's, until NULL gives those back.
COOK_API CookStatus cook_pose_set_node(CookPose *pose, uint32_t rig, uint32_t node, const CookMatrix *local,
                                       CookError *error);

// Gives an instance's rig another placement, until NULL gives the cooked one back. It stays an object of its room.
COOK_API CookStatus cook_pose_set_placement(CookPose *pose, uint32_t rig, const CookMatrix *placement,
                                            CookError *error);

// A node's local matrix at a time of its animation.
COOK_API CookMatrix cook_node_local(const CookWorld *world, const CookNode *node, float seconds);

// From a node's space to the world: where a lamp, a camera or a spawn point is.
COOK_API CookMatrix cook_node_matrix(const CookWorld *world, const CookPose *pose, uint32_t rig, uint32_t node);

// From the stored vertices of `mesh`, an index of world->meshes within the object's range, to the world. It is exactly
// the identity, or the placement, for a mesh that has not moved. Where its determinant is negative, swap front and
// back.
COOK_API CookMatrix cook_mesh_matrix(const CookWorld *world, const CookPose *pose, uint32_t object, uint32_t mesh);

// What to cull an object with. That is its cooked volume, which holds its whole animation, unless its bounding is
// dynamic or the game has moved it: then the volume follows the pose.
COOK_API CookVolume cook_object_volume(const CookWorld *world, const CookPose *pose, uint32_t object);

// The room's cooked volume, grown to hold whatever the game has moved.
COOK_API CookVolume cook_room_volume(const CookWorld *world, const CookPose *pose, uint32_t room);

// The rooms in which the game has ever set a matrix, each once. Nothing else leaves its cooked volume.
COOK_API const uint32_t *cook_pose_steered_rooms(const CookPose *pose, uint32_t *count);

#endif
