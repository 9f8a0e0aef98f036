// Creating and destroying the renderer, with the state that does not depend on the level.
#include "d3d11/renderer.h"

#include <string.h>

bool cook_d3d11_succeeded(HRESULT result, const char *what, CookError *error) {
    if (FAILED(result)) {
        cook_fail(error, COOK_ERROR_DEVICE, "Direct3D cannot %s: error 0x%08lx", what, (unsigned long)result);
    }
    return SUCCEEDED(result);
}

bool cook_d3d11_make_buffer(ID3D11Buffer **buffer, ID3D11Device *device, UINT bind, const void *bytes, uint64_t size,
                            CookError *error) {
    const D3D11_BUFFER_DESC description = {
        .ByteWidth = (UINT)size,
        .Usage = bytes ? D3D11_USAGE_IMMUTABLE : D3D11_USAGE_DYNAMIC,
        .BindFlags = bind,
        .CPUAccessFlags = bytes ? 0 : D3D11_CPU_ACCESS_WRITE,
    };
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = bytes};
    const HRESULT result = size > UINT32_MAX
                               ? E_OUTOFMEMORY
                               : ID3D11Device_CreateBuffer(device, &description, bytes ? &data : NULL, buffer);
    return cook_d3d11_succeeded(result, "create a buffer", error);
}

static bool make_pass(Pass *pass, ID3D11Device *device, int index, CookError *error) {
    // Every pass leaves the target's alpha as the caller cleared it.
    const D3D11_BLEND_DESC blend = {
        .RenderTarget[0] =
            {
                .BlendEnable = index == COOK_METHOD_BLENDED,
                .SrcBlend = D3D11_BLEND_SRC_ALPHA,
                .DestBlend = D3D11_BLEND_INV_SRC_ALPHA,
                .BlendOp = D3D11_BLEND_OP_ADD,
                .SrcBlendAlpha = D3D11_BLEND_ZERO,
                .DestBlendAlpha = D3D11_BLEND_ONE,
                .BlendOpAlpha = D3D11_BLEND_OP_ADD,
                .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL & ~D3D11_COLOR_WRITE_ENABLE_ALPHA,
            },
    };
    const D3D11_DEPTH_STENCIL_DESC depth = {
        .DepthEnable = index != PASS_LINES,
        .DepthWriteMask = index < COOK_METHOD_BLENDED ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
        .DepthFunc = D3D11_COMPARISON_GREATER,
    };
    return cook_d3d11_make_program(&pass->program, device, index, error) &&
           cook_d3d11_succeeded(ID3D11Device_CreateBlendState(device, &blend, &pass->blend), "create a blend state",
                                error) &&
           cook_d3d11_succeeded(ID3D11Device_CreateDepthStencilState(device, &depth, &pass->depth),
                                "create a depth state", error);
}

static bool make_pipeline(CookD3d11 *renderer, CookError *error) {
    ID3D11Device *device = renderer->device;
    bool made = true;
    for (int pass = 0; made && pass < PASS_COUNT; pass++) {
        made = make_pass(&renderer->passes[pass], device, pass, error);
    }
    for (int clockwise = 0; made && clockwise < 2; clockwise++) {
        const D3D11_RASTERIZER_DESC description = {
            .FillMode = D3D11_FILL_SOLID,
            .CullMode = D3D11_CULL_BACK,
            .FrontCounterClockwise = !clockwise,
            .DepthClipEnable = TRUE,
        };
        const HRESULT result =
            ID3D11Device_CreateRasterizerState(device, &description, &renderer->rasterisers[clockwise]);
        made = cook_d3d11_succeeded(result, "create a rasteriser state", error);
    }
    const uint32_t white = UINT32_MAX;
    return made &&
           cook_d3d11_make_buffer(&renderer->constants, device, D3D11_BIND_CONSTANT_BUFFER, NULL, sizeof(Constants),
                                  error) &&
           cook_d3d11_make_buffer(&renderer->white, device, D3D11_BIND_VERTEX_BUFFER, &white, sizeof white, error);
}

CookD3d11 *cook_d3d11_create(CookLevel *level, ID3D11Device *device, CookError *error) {
    const CookWorld *world = cook_world(level);
    const uint64_t size = sizeof(CookD3d11) + (uint64_t)world->geometry_count * sizeof(GpuGeometry) +
                          (uint64_t)world->texture_count * sizeof(GpuTexture) +
                          (uint64_t)world->sampler_count * sizeof(void *);
    CookD3d11 *renderer = cook_allocate(cook_allocator(level), size, error);
    if (!renderer) {
        return NULL;
    }
    memset(renderer, 0, (size_t)size);
    renderer->level = level;
    renderer->world = world;
    renderer->device = device;
    renderer->geometries = (GpuGeometry *)(renderer + 1);
    renderer->textures = (GpuTexture *)(renderer->geometries + world->geometry_count);
    renderer->samplers = (ID3D11SamplerState **)(renderer->textures + world->texture_count);
    ID3D11Device_AddRef(device);
    if (!make_pipeline(renderer, error)) {
        cook_d3d11_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void cook_d3d11_destroy(CookD3d11 *renderer) {
    if (!renderer) {
        return;
    }
    cook_d3d11_trim(renderer, 0);
    for (uint32_t i = 0; i < renderer->world->sampler_count; i++) {
        RELEASE(renderer->samplers[i]);
    }
    for (Pass *pass = renderer->passes; pass < renderer->passes + PASS_COUNT; pass++) {
        RELEASE(pass->program.layout);
        RELEASE(pass->program.vertex);
        RELEASE(pass->program.pixel);
        RELEASE(pass->blend);
        RELEASE(pass->depth);
    }
    RELEASE(renderer->rasterisers[0]);
    RELEASE(renderer->rasterisers[1]);
    RELEASE(renderer->constants);
    RELEASE(renderer->white);
    RELEASE(renderer->lines);
    RELEASE(renderer->device);
    const CookAllocator *allocator = cook_allocator(renderer->level);
    cook_release(allocator, renderer->calls);
    cook_release(allocator, renderer);
}

CookD3d11Counts cook_d3d11_counts(const CookD3d11 *renderer) {
    return renderer->counts;
}
