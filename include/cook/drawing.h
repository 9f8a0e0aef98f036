// What any renderer needs beside the visible set: the order of the draws, the light, and lines for debugging.
// The D3D11 module and `cook --preview` both draw from this, so their pictures agree.
#ifndef COOK_DRAWING_H
#define COOK_DRAWING_H

#include "visibility.h"

struct CookPose;

// What to draw.
typedef struct CookFrame {
    CookCamera camera;
    const CookVisible *visible;
    const struct CookPose *pose; // NULL for the exported pose
    bool overlay;                // bounds, doors and openings, as lines over the picture
} CookFrame;

// One draw call. Cull the side of the triangles that is not asked for.
typedef struct CookDrawCall {
    uint32_t object, mesh, draw; // indices into the world's tables
    uint32_t method;             // the material's CookMethod
    bool back;                   // the back of a two-sided material, whose normals are to be turned round
    bool clockwise;              // which way the triangles to be drawn run on screen
    float distance;              // from the eye to the middle of the object
    CookMatrix matrix;           // from the mesh's vertices to the level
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

// The exponent of the material's Blinn highlight.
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
