// Draws a level with Direct3D 11, at feature level 10_0 or above; BC7 textures need 11_0. It has been tested under
// Wine, and not on Windows. A renderer is for one thread at a time, and loads from its level as cook_load_room does.
#ifndef COOK_D3D11_H
#define COOK_D3D11_H

#include "drawing.h"

struct ID3D11Device;
struct ID3D11DeviceContext;

typedef struct CookD3d11 CookD3d11;

// Holds a reference to the device, and takes its memory from the level's allocator. Destroy it before closing the
// level. Returns NULL on failure.
COOK_API CookD3d11 *cook_d3d11_create(CookLevel *level, struct ID3D11Device *device, CookError *error);

// Takes NULL.
COOK_API void cook_d3d11_destroy(CookD3d11 *renderer);

// Draws into the context's render target and viewport, first uploading whatever the frame needs that is not on the GPU.
// The target's view must have an _SRGB or float format. Depth is reversed: clear it to 0, and prefer D32_FLOAT.
// It sets the input assembler, shader, rasteriser, depth and blend state, and does not put them back.
// After a failure the picture may be incomplete, and the call may be tried again.
COOK_API CookStatus cook_d3d11_draw(CookD3d11 *renderer, struct ID3D11DeviceContext *context, const CookFrame *frame,
                                    CookError *error);

// Uploads all that a room needs before it comes into view. That counts as a use of it.
COOK_API CookStatus cook_d3d11_load_room(CookD3d11 *renderer, uint32_t room, CookError *error);

// Frees each geometry and texture that has gone unused for `frames` calls of cook_d3d11_draw. 0 frees them all.
COOK_API void cook_d3d11_trim(CookD3d11 *renderer, uint32_t frames);

typedef struct CookD3d11Counts {
    uint32_t geometries, textures, samplers; // on the GPU now
    uint32_t draw_calls;                     // in the last frame
} CookD3d11Counts;

COOK_API CookD3d11Counts cook_d3d11_counts(const CookD3d11 *renderer);

#endif
