// What the files of the D3D11 module share.
#pragma once

#define COBJMACROS
#include <d3d11.h>

#include "cook/d3d11.h"
#include "runtime/support.h"

typedef enum Stream {
    STREAM_VERTICES,
    STREAM_COLOURS,
    STREAM_TANGENTS,
    STREAM_INDICES,
    STREAM_COUNT,
} Stream;

typedef struct GpuGeometry {
    ID3D11Buffer *buffers[STREAM_COUNT]; // NULL for an empty stream
    bool uploaded;
    uint64_t last_used; // the frame
} GpuGeometry;

typedef struct GpuTexture {
    ID3D11ShaderResourceView *view;
    uint64_t last_used;
} GpuTexture;

typedef struct Program {
    ID3D11InputLayout *layout;
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
} Program;

// The first three are the CookMethods.
enum {
    PASS_LINES = COOK_METHOD_BLENDED + 1,
    PASS_COUNT,
};

typedef struct Pass {
    Program program;
    ID3D11BlendState *blend;
    ID3D11DepthStencilState *depth;
} Pass;

// The shaders' one constant buffer, member for member.
typedef struct Constants {
    CookProjection projection;
    float eye[4];
    float to_light[4];
    float light[4]; // ambient, diffuse, self-illumination, handedness
    float place[4][4];
    float turn[3][4];                 // for normals
    float diffuse[4];                 // and opacity
    float specular[4];                // and shininess
    float maps[COOK_MAP_COUNT][2][4]; // the rows of each transform, and 1 when the slot is filled
} Constants;

struct CookD3d11 {
    CookLevel *level;
    const CookWorld *world;
    ID3D11Device *device;

    Pass passes[PASS_COUNT];
    ID3D11RasterizerState *rasterisers[2]; // by CookDrawCall.clockwise
    ID3D11Buffer *constants;
    ID3D11Buffer *white; // stands in for a mesh's missing colours or tangents

    GpuGeometry *geometries;
    GpuTexture *textures;
    ID3D11SamplerState **samplers;
    CookD3d11Counts counts;
    uint64_t frame;

    CookDrawCall *calls;
    size_t call_capacity;
    ID3D11Buffer *lines;
    size_t line_capacity;
};

#define RELEASE(object)                        \
    do {                                       \
        if (object) {                          \
            (object)->lpVtbl->Release(object); \
            (object) = NULL;                   \
        }                                      \
    } while (0)

// Returns whether a call of the device succeeded, and fills in `error` if not. `what` follows "cannot".
bool cook_d3d11_succeeded(HRESULT result, const char *what, CookError *error);

// Without `bytes` it is dynamic.
bool cook_d3d11_make_buffer(ID3D11Buffer **buffer, ID3D11Device *device, UINT bind, const void *bytes, uint64_t size,
                            CookError *error);

bool cook_d3d11_make_program(Program *program, ID3D11Device *device, int pass, CookError *error);

// Uploads what one draw of a geometry needs, or marks it as used.
bool cook_d3d11_need(CookD3d11 *renderer, uint32_t geometry, uint32_t draw, CookError *error);
