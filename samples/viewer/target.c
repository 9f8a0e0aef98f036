#include <initguid.h>

#include "viewer.h"

#include <errno.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <string.h>

#define RELEASE(object) ((object) ? (void)(object)->lpVtbl->Release(object) : (void)0, (object) = NULL)

#define COLOUR_FORMAT DXGI_FORMAT_R8G8B8A8_UNORM_SRGB

static bool succeeded(HRESULT result, const char *what, CookError *error) {
    if (FAILED(result)) {
        error->status = COOK_ERROR_DEVICE;
        snprintf(error->message, sizeof error->message, "cannot %s: error 0x%08lx", what, (unsigned long)result);
    }
    return SUCCEEDED(result);
}

bool target_create(Target *target, HWND window, CookError *error) {
    *target = (Target){0};
    const DXGI_SWAP_CHAIN_DESC chain = {
        .BufferDesc.Format = COLOUR_FORMAT,
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = window,
        .Windowed = TRUE,
        .SwapEffect = DXGI_SWAP_EFFECT_DISCARD,
    };
    const D3D_DRIVER_TYPE drivers[] = {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP};
    HRESULT result = E_FAIL;
    for (size_t i = 0; FAILED(result) && i < ARRAYSIZE(drivers); i++) {
        result =
            D3D11CreateDeviceAndSwapChain(NULL, drivers[i], NULL, 0, NULL, 0, D3D11_SDK_VERSION, window ? &chain : NULL,
                                          window ? &target->swap_chain : NULL, &target->device, NULL, &target->context);
    }
    return succeeded(result, "create a Direct3D 11 device", error);
}

static void release_buffers(Target *target) {
    if (target->context) {
        ID3D11DeviceContext_ClearState(target->context);
    }
    RELEASE(target->colour_view);
    RELEASE(target->depth_view);
    RELEASE(target->colour);
}

void target_destroy(Target *target) {
    release_buffers(target);
    RELEASE(target->swap_chain);
    RELEASE(target->context);
    RELEASE(target->device);
}

// Without `bind`, the texture is one that the CPU can read.
static HRESULT make_texture(ID3D11Texture2D **texture, const Target *target, DXGI_FORMAT format, UINT bind) {
    const D3D11_TEXTURE2D_DESC description = {
        .Width = target->width,
        .Height = target->height,
        .MipLevels = 1,
        .ArraySize = 1,
        .Format = format,
        .SampleDesc.Count = 1,
        .Usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING,
        .BindFlags = bind,
        .CPUAccessFlags = bind ? 0 : D3D11_CPU_ACCESS_READ,
    };
    return ID3D11Device_CreateTexture2D(target->device, &description, NULL, texture);
}

static HRESULT make_buffers(Target *target) {
    IDXGISwapChain *chain = target->swap_chain;
    HRESULT result = chain
                         ? IDXGISwapChain_ResizeBuffers(chain, 0, target->width, target->height, DXGI_FORMAT_UNKNOWN, 0)
                         : make_texture(&target->colour, target, COLOUR_FORMAT, D3D11_BIND_RENDER_TARGET);
    if (SUCCEEDED(result) && chain) {
        result = IDXGISwapChain_GetBuffer(chain, 0, &IID_ID3D11Texture2D, (void **)&target->colour);
    }
    if (SUCCEEDED(result)) {
        result = ID3D11Device_CreateRenderTargetView(target->device, (ID3D11Resource *)target->colour, NULL,
                                                     &target->colour_view);
    }
    ID3D11Texture2D *depth = NULL;
    if (SUCCEEDED(result)) {
        result = make_texture(&depth, target, DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL);
    }
    if (SUCCEEDED(result)) {
        result =
            ID3D11Device_CreateDepthStencilView(target->device, (ID3D11Resource *)depth, NULL, &target->depth_view);
    }
    RELEASE(depth);
    return result;
}

bool target_begin(Target *target, UINT width, UINT height, const float background[3], CookError *error) {
    if (width != target->width || height != target->height) {
        release_buffers(target);
        target->width = width;
        target->height = height;
        if (!succeeded(make_buffers(target), "create the render target", error)) {
            return false;
        }
    }
    const D3D11_VIEWPORT viewport = {.Width = (float)width, .Height = (float)height, .MaxDepth = 1};
    const float clear[4] = {background[0], background[1], background[2], 1};
    ID3D11DeviceContext_OMSetRenderTargets(target->context, 1, &target->colour_view, target->depth_view);
    ID3D11DeviceContext_RSSetViewports(target->context, 1, &viewport);
    ID3D11DeviceContext_ClearRenderTargetView(target->context, target->colour_view, clear);
    ID3D11DeviceContext_ClearDepthStencilView(target->context, target->depth_view, D3D11_CLEAR_DEPTH, 0, 0);
    return true;
}

bool target_present(Target *target, CookError *error) {
    return succeeded(IDXGISwapChain_Present(target->swap_chain, 1, 0), "show the frame", error);
}

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static bool write_png(const Target *target, const D3D11_MAPPED_SUBRESOURCE *pixels, const wchar_t *path) {
    FILE *file = _wfopen(path, L"wb");
    if (!file) {
        return false;
    }
    const bool written = stbi_write_png_to_func(write_bytes, file, (int)target->width, (int)target->height, 4,
                                                pixels->pData, (int)pixels->RowPitch) &&
                         !ferror(file);
    return fclose(file) == 0 && written;
}

bool target_save(Target *target, const wchar_t *path, CookError *error) {
    ID3D11Texture2D *copy = NULL;
    D3D11_MAPPED_SUBRESOURCE pixels;
    HRESULT result = make_texture(&copy, target, COLOUR_FORMAT, 0);
    if (SUCCEEDED(result)) {
        ID3D11DeviceContext_CopyResource(target->context, (ID3D11Resource *)copy, (ID3D11Resource *)target->colour);
        result = ID3D11DeviceContext_Map(target->context, (ID3D11Resource *)copy, 0, D3D11_MAP_READ, 0, &pixels);
    }
    bool saved = succeeded(result, "read the frame back", error);
    if (saved) {
        saved = write_png(target, &pixels, path);
        if (!saved) {
            error->status = COOK_ERROR_DEVICE;
            snprintf(error->message, sizeof error->message, "cannot write the picture: %s", strerror(errno));
        }
        ID3D11DeviceContext_Unmap(target->context, (ID3D11Resource *)copy, 0);
    }
    RELEASE(copy);
    return saved;
}
