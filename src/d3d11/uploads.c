// Moves geometries, textures and samplers to the GPU when they are first needed, keeping no copy in memory.
#include "d3d11/renderer.h"

#include <stdio.h>
#include <string.h>

// By CookFormat, then by whether it is sRGB.
static const DXGI_FORMAT FORMATS[][2] = {
    [COOK_FORMAT_RGBA8] = {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB},
    [COOK_FORMAT_BC1] = {DXGI_FORMAT_BC1_UNORM, DXGI_FORMAT_BC1_UNORM_SRGB},
    [COOK_FORMAT_BC2] = {DXGI_FORMAT_BC2_UNORM, DXGI_FORMAT_BC2_UNORM_SRGB},
    [COOK_FORMAT_BC3] = {DXGI_FORMAT_BC3_UNORM, DXGI_FORMAT_BC3_UNORM_SRGB},
    [COOK_FORMAT_BC5] = {DXGI_FORMAT_BC5_UNORM, DXGI_FORMAT_BC5_UNORM},
    [COOK_FORMAT_BC7] = {DXGI_FORMAT_BC7_UNORM, DXGI_FORMAT_BC7_UNORM_SRGB},
};

static const D3D11_TEXTURE_ADDRESS_MODE ADDRESSES[] = {
    [COOK_ADDRESS_WRAP] = D3D11_TEXTURE_ADDRESS_WRAP,
    [COOK_ADDRESS_MIRROR] = D3D11_TEXTURE_ADDRESS_MIRROR,
    [COOK_ADDRESS_CLAMP] = D3D11_TEXTURE_ADDRESS_CLAMP,
    [COOK_ADDRESS_BORDER] = D3D11_TEXTURE_ADDRESS_BORDER,
    [COOK_ADDRESS_MIRROR_ONCE] = D3D11_TEXTURE_ADDRESS_MIRROR_ONCE,
};

static const D3D11_FILTER FILTERS[] = {
    [COOK_FILTER_LINEAR] = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
    [COOK_FILTER_POINT] = D3D11_FILTER_MIN_MAG_MIP_POINT,
    [COOK_FILTER_ANISOTROPIC] = D3D11_FILTER_ANISOTROPIC,
    [COOK_FILTER_BILINEAR] = D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT,
};

static void free_geometry(CookD3d11 *renderer, GpuGeometry *gpu) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        RELEASE(gpu->buffers[stream]);
    }
    renderer->counts.geometries -= gpu->uploaded;
    gpu->uploaded = false;
}

static bool upload_geometry(CookD3d11 *renderer, uint32_t index, CookError *error) {
    const CookGeometryData *data = cook_load_geometry(renderer->level, index, error);
    if (!data) {
        return false;
    }
    const CookGeometry *geometry = &renderer->world->geometries[index];
    const void *bytes[STREAM_COUNT] = {data->vertices, data->colours, data->tangents, data->indices};
    const uint64_t sizes[STREAM_COUNT] = {(uint64_t)geometry->vertex_count * sizeof *data->vertices,
                                          (uint64_t)geometry->colour_count * sizeof *data->colours,
                                          (uint64_t)geometry->tangent_count * sizeof *data->tangents,
                                          geometry->index_bytes};
    GpuGeometry *gpu = &renderer->geometries[index];
    bool made = true;
    for (int stream = 0; made && stream < STREAM_COUNT; stream++) {
        const UINT bind = stream == STREAM_INDICES ? D3D11_BIND_INDEX_BUFFER : D3D11_BIND_VERTEX_BUFFER;
        made = !sizes[stream] || cook_d3d11_make_buffer(&gpu->buffers[stream], renderer->device, bind, bytes[stream],
                                                        sizes[stream], error);
    }
    cook_free_geometry(renderer->level, index);
    if (!made) {
        free_geometry(renderer, gpu);
    }
    gpu->uploaded = made;
    renderer->counts.geometries += made;
    return made;
}

static bool upload_texture(CookD3d11 *renderer, uint32_t index, CookError *error) {
    const CookTextureData *data = cook_load_texture(renderer->level, index, error);
    if (!data) {
        return false;
    }
    const CookTexture *texture = &renderer->world->textures[index];
    D3D11_SUBRESOURCE_DATA mips[COOK_MAX_MIPS];
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        mips[level] = (D3D11_SUBRESOURCE_DATA){data->mips[level].bytes, data->mips[level].row_pitch, 0};
    }
    const D3D11_TEXTURE2D_DESC description = {
        .Width = texture->width,
        .Height = texture->height,
        .MipLevels = texture->mip_count,
        .ArraySize = 1,
        .Format = FORMATS[texture->format][(texture->flags & COOK_TEXTURE_SRGB) != 0],
        .SampleDesc.Count = 1,
        .Usage = D3D11_USAGE_IMMUTABLE,
        .BindFlags = D3D11_BIND_SHADER_RESOURCE,
    };
    ID3D11Texture2D *image = NULL;
    HRESULT result = ID3D11Device_CreateTexture2D(renderer->device, &description, mips, &image);
    cook_free_texture(renderer->level, index);
    if (SUCCEEDED(result)) {
        result = ID3D11Device_CreateShaderResourceView(renderer->device, (ID3D11Resource *)image, NULL,
                                                       &renderer->textures[index].view);
    }
    RELEASE(image);
    renderer->counts.textures += SUCCEEDED(result);
    char what[150];
    snprintf(what, sizeof what, "create the %ux%u %s texture %.80s", texture->width, texture->height,
             cook_format_name(texture->format), cook_string(renderer->world, texture->name));
    return cook_d3d11_succeeded(result, what, error);
}

static bool make_sampler(CookD3d11 *renderer, uint32_t index, CookError *error) {
    const CookSampler *sampler = &renderer->world->samplers[index];
    D3D11_SAMPLER_DESC description = {
        .Filter = FILTERS[sampler->filter],
        .AddressU = ADDRESSES[sampler->address_u],
        .AddressV = ADDRESSES[sampler->address_v],
        .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,
        .MaxAnisotropy = COOK_ANISOTROPY,
        .ComparisonFunc = D3D11_COMPARISON_NEVER,
        .MaxLOD = D3D11_FLOAT32_MAX,
    };
    memcpy(description.BorderColor, sampler->border, sizeof sampler->border);
    const HRESULT result = ID3D11Device_CreateSamplerState(renderer->device, &description, &renderer->samplers[index]);
    renderer->counts.samplers += SUCCEEDED(result);
    return cook_d3d11_succeeded(result, "create a sampler", error);
}

bool cook_d3d11_need(CookD3d11 *renderer, uint32_t geometry, uint32_t draw, CookError *error) {
    const CookMaterial *material = &renderer->world->materials[renderer->world->draws[draw].material];
    renderer->geometries[geometry].last_used = renderer->frame;
    bool ready = renderer->geometries[geometry].uploaded || upload_geometry(renderer, geometry, error);
    for (const CookMap *map = material->maps; ready && map < material->maps + COOK_MAP_COUNT; map++) {
        if (map->texture != COOK_NONE) {
            renderer->textures[map->texture].last_used = renderer->frame;
            ready = (renderer->textures[map->texture].view || upload_texture(renderer, map->texture, error)) &&
                    (renderer->samplers[map->sampler] || make_sampler(renderer, map->sampler, error));
        }
    }
    return ready;
}

CookStatus cook_d3d11_load_room(CookD3d11 *renderer, uint32_t room, CookError *error) {
    const CookWorld *world = renderer->world;
    if (room >= world->room_count) {
        return cook_fail(error, COOK_ERROR_ARGUMENT, "there is no room %u", room);
    }
    CookError spare = {0};
    error = error ? error : &spare;
    const CookRange objects = world->rooms[room].objects;
    for (uint32_t i = 0; i < objects.count; i++) {
        const CookObject *object = &world->objects[objects.first + i];
        for (uint32_t mesh = 0; mesh < object->meshes.count; mesh++) {
            const CookRange draws = world->meshes[object->meshes.first + mesh].draws;
            for (uint32_t draw = draws.first; draw < draws.first + draws.count; draw++) {
                if (!cook_d3d11_need(renderer, object->geometry, draw, error)) {
                    return error->status;
                }
            }
        }
    }
    return COOK_OK;
}

void cook_d3d11_trim(CookD3d11 *renderer, uint32_t frames) {
    for (uint32_t i = 0; i < renderer->world->geometry_count; i++) {
        if (renderer->frame - renderer->geometries[i].last_used >= frames) {
            free_geometry(renderer, &renderer->geometries[i]);
        }
    }
    for (uint32_t i = 0; i < renderer->world->texture_count; i++) {
        if (renderer->textures[i].view && renderer->frame - renderer->textures[i].last_used >= frames) {
            RELEASE(renderer->textures[i].view);
            renderer->counts.textures--;
        }
    }
}
