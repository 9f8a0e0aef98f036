// The value types that every other header builds on. Each is also a record of the pak, byte for byte.
#ifndef COOK_TYPES_H
#define COOK_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define COOK_API extern "C"
#else
#define COOK_API extern
#endif

// An index that refers to nothing.
#define COOK_NONE UINT32_MAX

// The offset of zero-terminated UTF-8 text in the world's strings; see cook_string. Offset 0 is "".
typedef uint32_t CookString;

// Consecutive records of another table.
typedef struct CookRange {
    uint32_t first;
    uint32_t count;
} CookRange;

typedef struct CookVec3 {
    float x, y, z;
} CookVec3;

// An affine map: the point p goes to p.x * x + p.y * y + p.z * z + origin.
typedef struct CookMatrix {
    CookVec3 x, y, z, origin;
} CookMatrix;

typedef struct CookBox {
    CookVec3 min, max;
} CookBox;

typedef struct CookSphere {
    CookVec3 centre;
    float radius;
} CookSphere;

// Four volumes around the same vertices. Each holds every vertex as stored, in float32.
typedef struct CookBounds {
    CookBox box;
    CookSphere box_centre; // from the middle of the box to the farthest vertex
    CookSphere centroid;   // from the mean vertex to the farthest
    CookSphere minimal;    // the smallest there is
} CookBounds;

// Under each of these, cross(b - a, c - a) points out of the front of the triangle a, b, c.
typedef enum CookAxes {
    COOK_AXES_SOURCE, // Z up, right-handed: front faces run counter-clockwise on screen
    COOK_AXES_D3D,    // (x, z, y): Y up, left-handed, front faces clockwise
    COOK_AXES_GL,     // (x, z, -y): Y up, right-handed, front faces counter-clockwise
} CookAxes;

typedef enum CookSphereKind {
    COOK_SPHERE_MINIMAL,
    COOK_SPHERE_BOX_CENTRE,
    COOK_SPHERE_CENTROID,
} CookSphereKind;

typedef enum CookStatus {
    COOK_OK,
    COOK_ERROR_READ,     // the file could not be opened or read
    COOK_ERROR_MEMORY,   // the allocator returned NULL
    COOK_ERROR_DAMAGED,  // the bytes are not a whole, valid pak
    COOK_ERROR_VERSION,  // the pak needs a newer library
    COOK_ERROR_ARGUMENT, // an index is out of range
    COOK_ERROR_DEVICE,   // the graphics device refused a call
} CookStatus;

// Filled in by a call that fails. Every function takes NULL in its place.
typedef struct CookError {
    CookStatus status;
    char message[200];
} CookError;

// Blocks must be aligned as malloc's are. A zeroed struct means malloc and free.
typedef struct CookAllocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} CookAllocator;

#endif
