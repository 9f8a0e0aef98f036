// What any renderer needs beside the visible set: the order of the draws, the light, and lines for debugging.
// The D3D11 module and `cook --preview` both draw from this, so their pictures agree.
#ifndef COOK_DRAWING_H
#define COOK_DRAWING_H

#include "pose.h"
#include "visibility.h"

// What to draw.
typedef struct CookFrame {
    CookCamera camera;
    const CookVisible *visible;
    const CookPose *pose; // NULL for the exported pose
    bool overlay;         // bounds, doors and openings, as lines over the picture
} CookFrame;

// The most samples that an anisotropic sampler takes.
#define COOK_ANISOTROPY 8

// Takes a point minus the camera's eye to clip space, with COOK_DEPTH_ONE_TO_ZERO. Subtracting first keeps a level
// that lies far from the origin steady.
COOK_API CookProjection cook_eye_projection(const CookCamera *camera, CookAxes axes);

// One side of one CookDraw. A two-sided material takes two calls, the back first.
typedef struct CookDrawCall {
    uint32_t object, mesh, draw; // indices into the world's tables
    uint32_t method;             // the material's CookMethod
    bool back;
    bool clockwise;           // which way the triangles to draw run on screen; cull the others
    float distance;           // from the eye to the middle of the object
    CookMatrix matrix;        // from the mesh's positions and tangents to the level
    CookMatrix normal_matrix; // the same for its normals, which it turns round for a back
    float handedness;         // 1 or -1, to multiply cook_tangent_sign by
} CookDrawCall;

// Returns how many calls the frame takes. If `capacity` holds them, they are written in the order to draw them:
// opaque, then cut-out, then blended from far to near. Two calls keep their order whatever else is visible.
COOK_API size_t cook_draw_calls(const CookWorld *world, const CookFrame *frame, CookDrawCall *calls, size_t capacity);

// A surface with the unit normal n shows ambient + diffuse * dot(n, to_light) of its colour. The light wraps round
// to the far side, so that faces in shadow still differ.
typedef struct CookLighting {
    CookVec3 to_light;
    float ambient, diffuse;
    float background[3]; // linear
} CookLighting;

COOK_API CookLighting cook_lighting(CookAxes axes);

// The exponent of the material's Blinn highlight, or 0 when it has none.
COOK_API float cook_shininess(const CookMaterial *material);

typedef struct CookLineEnd {
    CookVec3 position;
    uint32_t colour; // R8G8B8A8, sRGB
} CookLineEnd;

// The frame's overlay as a line list: the boxes of the visible objects and rooms, then those rooms' doors and
// openings. Returns how many ends there are, and writes as many as `capacity` holds.
COOK_API size_t cook_overlay_lines(const CookWorld *world, const CookFrame *frame, CookLineEnd *ends, size_t capacity);

// A camera that fills a picture with a room, or with the level for COOK_NONE. It looks down from above, where
// ceilings and near walls show their backs and so are not drawn. A `field_of_view` of 0 is the default.
COOK_API CookCamera cook_overview(const CookWorld *world, uint32_t room, float aspect, float field_of_view);

#endif
