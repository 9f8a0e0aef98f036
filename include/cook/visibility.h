// Cameras, and what must be drawn from one. Everything is in the level's own axes and units.
#ifndef COOK_VISIBILITY_H
#define COOK_VISIBILITY_H

#include "pose.h"

typedef struct CookCamera {
    CookVec3 eye;
    CookVec3 forward;    // of any length; zero sees in all directions, and has no useful matrices
    CookVec3 up;         // of any length, and need not be square to `forward`
    float field_of_view; // vertical, in degrees, under 180
    float aspect;        // width over height
    float near_plane;    // above 0
    float far_plane;     // 0 for none
} CookCamera;

// An upright 16:9 camera of 60 degrees, with a near plane to suit the level's scale and no far plane. With `look`
// equal to `eye` it sees in all directions.
COOK_API CookCamera cook_camera(const CookWorld *world, CookVec3 eye, CookVec3 look);

// Takes the level's points to view space, where x is right, y is up and z is forward under every CookAxes.
COOK_API CookMatrix cook_view_matrix(const CookCamera *camera, CookAxes axes);

// Takes the point p to p.x * m[0] + p.y * m[1] + p.z * m[2] + m[3]. As it lies in memory, that is mul(M, p) in HLSL
// and M * p in GLSL.
typedef struct CookProjection {
    float m[4][4];
} CookProjection;

// What z / w runs over, from the near plane to the far one.
typedef enum CookDepthRange {
    COOK_DEPTH_ZERO_TO_ONE,      // D3D, Metal and Vulkan
    COOK_DEPTH_ONE_TO_ZERO,      // the same, reversed: far more precise in a float depth buffer
    COOK_DEPTH_MINUS_ONE_TO_ONE, // OpenGL
} CookDepthRange;

// From view space to clip space, and from the level's points to clip space.
COOK_API CookProjection cook_projection(const CookCamera *camera, CookDepthRange range);
COOK_API CookProjection cook_view_projection(const CookCamera *camera, CookAxes axes, CookDepthRange range);

// A point on a face of the box is in it.
COOK_API bool cook_box_holds(CookBox box, CookVec3 point);

// The one room that a point is in, or COOK_NONE when no room's box holds it. Where boxes overlap it is the room of
// the floor under the point and, failing that, the smallest box.
COOK_API uint32_t cook_room_at(const CookWorld *world, CookVec3 point);

typedef enum CookCull {
    COOK_CULL_DOORS,   // what may show through the openings between rooms; it hides nothing that can be seen
    COOK_CULL_DEPTH,   // what is in the frustum, of the rooms within `depth` of the camera's
    COOK_CULL_FRUSTUM, // what is in the frustum
    COOK_CULL_NONE,    // everything
} CookCull;

// Indices into the world's tables, each once and in ascending order.
typedef struct CookVisible {
    const uint32_t *rooms;
    uint32_t room_count;
    const uint32_t *objects;
    uint32_t object_count;
    uint64_t triangle_count;
} CookVisible;

// One camera's settings and working memory. Any number may share a level, each used by one thread at a time.
typedef struct CookQuery CookQuery;

// Takes all the memory that the query will need from the level's allocator; destroy it before closing the level.
// It starts by culling to the world's `depth` if that is set, and through the doors if not. Returns NULL on failure.
COOK_API CookQuery *cook_query_create(const CookLevel *level, CookError *error);

// Takes NULL.
COOK_API void cook_query_destroy(CookQuery *query);

COOK_API CookCull cook_query_cull(const CookQuery *query);
COOK_API void cook_query_set_cull(CookQuery *query, CookCull cull);

// For COOK_CULL_DEPTH. It counts rooms, so 1 is the camera's room alone; 0 is no limit.
COOK_API uint32_t cook_query_depth(const CookQuery *query);
COOK_API void cook_query_set_depth(CookQuery *query, uint32_t depth);

// Shuts or opens the way between two rooms, in both directions: their door, and every opening that they share.
// Returns false when they have neither.
COOK_API bool cook_query_set_shut(CookQuery *query, uint32_t room, uint32_t other, bool shut);
COOK_API bool cook_query_is_shut(const CookQuery *query, uint32_t room, uint32_t other);

// Culls by where a pose has put each object, wherever that is. The pose is not copied; NULL is the cooked level.
// An object that the game moves should be marked dynamic in world.xml, or it still hides what was behind it.
COOK_API void cook_query_follow(CookQuery *query, const CookPose *pose);

// Allocates nothing. The result is valid until the query runs again or is destroyed.
COOK_API const CookVisible *cook_query_run(CookQuery *query, const CookCamera *camera);

typedef enum CookVerdict {
    COOK_DRAWN,
    COOK_OUTSIDE_FRUSTUM,
    COOK_ROOM_TOO_DEEP,    // no chain of open doors reaches its room within the depth
    COOK_ROOM_UNSEEN,      // no chain of openings shows its room
    COOK_OUTSIDE_OPENINGS, // its room shows through openings, but not the part of it where the object is
} CookVerdict;

// Why the last run did or did not draw an object of the world.
COOK_API CookVerdict cook_query_verdict(const CookQuery *query, uint32_t object);

// For streaming: every room and object that a camera anywhere in the air of `room` may see through the doors that are
// open, cracks apart. It allocates nothing, but costs as much as many runs, so keep the answer. It replaces the last
// run's result.
COOK_API const CookVisible *cook_query_rooms_seen_from(CookQuery *query, uint32_t room);

#endif
