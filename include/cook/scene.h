// The frame hierarchy of each room and model, with its lights, cameras and animation, and the models' instances.
// pose.h plays it. Everything is in the level's axes.
#ifndef COOK_SCENE_H
#define COOK_SCENE_H

#include "types.h"

// Hierarchy N belongs to geometry N.
typedef struct CookHierarchy {
    CookRange nodes;
    uint32_t animated; // 1 when any node has a track
    float start, end;  // the animation's range in seconds; both 0 when there is none
} CookHierarchy;

typedef enum CookNodeKind {
    COOK_NODE_MESH,
    COOK_NODE_HELPER,
    COOK_NODE_SHAPE,
    COOK_NODE_LIGHT,
    COOK_NODE_CAMERA,
    COOK_NODE_GROUP,
    COOK_NODE_TARGET, // what a light or camera is aimed at
} CookNodeKind;

// What the volume of a node's object holds.
typedef enum CookBounding {
    COOK_BOUNDING_STATIC,  // its own mesh, through the whole of its animation
    COOK_BOUNDING_SUBTREE, // that, and every mesh below it; they all share the one volume
    COOK_BOUNDING_DYNAMIC, // its own mesh as it is posed: see cook_object_volume. It counts as moving
} CookBounding;

typedef enum CookNodeFlag {
    COOK_NODE_MOVES = 1,    // it has tracks, or a node above it has
    COOK_NODE_HAS_MESH = 2, // `box` and `sphere` are set
} CookNodeFlag;

// An animated node's local matrix stretches by the symmetric matrix of SCALE and SHEAR, then turns, then moves.
typedef enum CookChannel {
    COOK_CHANNEL_POSITION, // x, y, z
    COOK_CHANNEL_ROTATION, // a unit quaternion x, y, z, w, taking p to q p q*
    COOK_CHANNEL_SCALE,    // the diagonal: xx, yy, zz
    COOK_CHANNEL_SHEAR,    // the rest: yz, zx, xy. It has no keys unless the scale is along other axes than the node's
    COOK_CHANNEL_COUNT,
} CookChannel;

// A track holds its first and last values outside its keys, and is linear between them; a rotation is then
// normalised. Rotation keys are absolute, and under 6 degrees apart with a positive dot product.
typedef struct CookKey {
    float time; // in seconds, rising along a track
    float value[4];
} CookKey;

// All but SHEAR have at least one key.
typedef struct CookAnimation {
    CookRange tracks[COOK_CHANNEL_COUNT];
} CookAnimation;

// Nodes are in depth-first order, so a parent comes before its children and a subtree is one range. Node indices
// count from the first node of the hierarchy, so a copy of its array stands alone.
typedef struct CookNode {
    CookString name;
    uint32_t parent;      // COOK_NONE for a root
    uint32_t root;        // its topmost ancestor; COOK_NONE for a root
    uint32_t descendants; // how many of the following nodes are below it
    uint32_t kind;        // CookNodeKind
    uint32_t settings;    // its light or camera, or COOK_NONE
    uint32_t animation;   // or COOK_NONE
    uint32_t bounding;    // CookBounding
    uint32_t flags;       // CookNodeFlag bits
    CookMatrix local;     // to its parent's space, as exported
    CookMatrix exported;  // to the space of its room or model, in the pose that the vertices are stored in
    CookBox box;          // of its own meshes as they are stored
    CookSphere sphere;
} CookNode;

typedef enum CookLightKind {
    COOK_LIGHT_POINT,
    COOK_LIGHT_SPOT,
    COOK_LIGHT_DIRECTIONAL,
} CookLightKind;

typedef enum CookLightFlag {
    COOK_LIGHT_ON = 1,
    COOK_LIGHT_SHADOWS = 2,
    COOK_LIGHT_RECTANGULAR = 4,
} CookLightFlag;

// Where a light or camera points, in its node's space.
typedef struct CookAim {
    CookVec3 forward, up;
    uint32_t target; // a node of the same hierarchy, or COOK_NONE
    float target_distance;
} CookAim;

typedef struct CookLight {
    uint32_t kind;   // CookLightKind
    uint32_t flags;  // CookLightFlag bits
    float colour[3]; // linear
    float intensity;
    // Where it starts to dim and where it ends: a spot's whole cone angles in radians, a directional light's radii.
    float hotspot, falloff;
    float aspect;               // width over height, when it is rectangular
    float fade_start, fade_end; // distances; both 0 when it does not fade
    CookAim aim;
} CookLight;

typedef struct CookSceneCamera {
    float field_of_view;       // horizontal, in radians
    float near_clip, far_clip; // the artist's clipping planes, or else the camera's near and far range
    CookAim aim;
} CookSceneCamera;

// Model N is geometry and hierarchy room_count + N.
typedef struct CookModel {
    CookString id;
    CookString file;   // relative to the level's folder
    CookBounds bounds; // in its own space
} CookModel;

typedef struct CookInstance {
    uint32_t model;
    uint32_t object;   // which has its name, room and bounds
    uint32_t bounding; // CookBounding, for the instance as a whole
    CookRange properties;
    CookMatrix placement; // from the model's space to the world; it may mirror
} CookInstance;

#define COOK_SCENE_TABLES(TABLE)                               \
    TABLE(CookHierarchy, hierarchies, hierarchy_count, "HIER") \
    TABLE(CookNode, nodes, node_count, "NODE")                 \
    TABLE(CookAnimation, animations, animation_count, "ANIM")  \
    TABLE(CookKey, keys, key_count, "KEYS")                    \
    TABLE(CookLight, lights, light_count, "LITE")              \
    TABLE(CookSceneCamera, cameras, camera_count, "CAMS")      \
    TABLE(CookModel, models, model_count, "MODL")              \
    TABLE(CookInstance, instances, instance_count, "INST")

#endif
