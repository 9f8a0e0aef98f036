// Drawing a frame.
#include "d3d11/renderer.h"

#include <string.h>

static void set_vector(float result[4], CookVec3 v, float w) {
    memcpy(result, (const float[4]){v.x, v.y, v.z, w}, sizeof(float[4]));
}

static void set_triple(float result[4], const float triple[3], float w) {
    set_vector(result, (CookVec3){triple[0], triple[1], triple[2]}, w);
}

static void set_axes(float result[][4], const CookMatrix *matrix) {
    set_vector(result[0], matrix->x, 0);
    set_vector(result[1], matrix->y, 0);
    set_vector(result[2], matrix->z, 0);
}

// The memory of a dynamic buffer, to fill and unmap; or NULL.
static void *map_buffer(ID3D11DeviceContext *context, ID3D11Buffer *buffer, CookError *error) {
    D3D11_MAPPED_SUBRESOURCE mapped;
    const HRESULT result =
        ID3D11DeviceContext_Map(context, (ID3D11Resource *)buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped);
    return cook_d3d11_succeeded(result, "write to a buffer", error) ? mapped.pData : NULL;
}

static bool send_constants(CookD3d11 *renderer, ID3D11DeviceContext *context, const Constants *constants,
                           CookError *error) {
    Constants *mapped = map_buffer(context, renderer->constants, error);
    if (mapped) {
        *mapped = *constants;
        ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)renderer->constants, 0);
    }
    return mapped != NULL;
}

static void begin_pass(const CookD3d11 *renderer, ID3D11DeviceContext *context, uint32_t index) {
    const Pass *pass = &renderer->passes[index];
    ID3D11DeviceContext_IASetPrimitiveTopology(context, index == PASS_LINES ? D3D11_PRIMITIVE_TOPOLOGY_LINELIST
                                                                            : D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_IASetInputLayout(context, pass->program.layout);
    ID3D11DeviceContext_VSSetShader(context, pass->program.vertex, NULL, 0);
    ID3D11DeviceContext_HSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_DSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_GSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, pass->program.pixel, NULL, 0);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &renderer->constants);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &renderer->constants);
    ID3D11DeviceContext_RSSetState(context, renderer->rasterisers[0]);
    ID3D11DeviceContext_OMSetBlendState(context, pass->blend, NULL, UINT32_MAX);
    ID3D11DeviceContext_OMSetDepthStencilState(context, pass->depth, 0);
}

static void bind_mesh(const CookD3d11 *renderer, ID3D11DeviceContext *context, const CookDrawCall *call,
                      Constants *constants) {
    const CookMesh *mesh = &renderer->world->meshes[call->mesh];
    const GpuGeometry *gpu = &renderer->geometries[renderer->world->objects[call->object].geometry];
    const uint32_t firsts[STREAM_INDICES] = {mesh->first_vertex, mesh->first_colour, mesh->first_tangent};
    UINT strides[STREAM_INDICES] = {sizeof(CookVertex), sizeof(uint32_t), sizeof(CookDirection)};
    UINT offsets[STREAM_INDICES];
    ID3D11Buffer *buffers[STREAM_INDICES];
    for (int stream = 0; stream < STREAM_INDICES; stream++) {
        const bool is_missing = firsts[stream] == COOK_NONE;
        buffers[stream] = is_missing ? renderer->white : gpu->buffers[stream];
        strides[stream] = is_missing ? 0 : strides[stream];
        offsets[stream] = firsts[stream] * strides[stream];
    }
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, STREAM_INDICES, buffers, strides, offsets);
    ID3D11DeviceContext_IASetIndexBuffer(context, gpu->buffers[STREAM_INDICES],
                                         mesh->index_size == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT,
                                         mesh->index_offset);
    ID3D11DeviceContext_RSSetState(context, renderer->rasterisers[call->clockwise]);
    set_axes(constants->place, &call->matrix);
    set_vector(constants->place[3], call->matrix.origin, 1);
    set_axes(constants->turn, &call->normal_matrix);
    constants->light[3] = call->handedness;
}

static void bind_material(const CookD3d11 *renderer, ID3D11DeviceContext *context, const CookMaterial *material,
                          Constants *constants) {
    ID3D11ShaderResourceView *views[COOK_MAP_COUNT] = {0};
    ID3D11SamplerState *samplers[COOK_MAP_COUNT] = {0};
    for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
        const CookMap *map = &material->maps[slot];
        if (map->texture != COOK_NONE) {
            views[slot] = renderer->textures[map->texture].view;
            samplers[slot] = renderer->samplers[map->sampler];
        }
        set_triple(constants->maps[slot][0], map->transform[0], views[slot] != NULL);
        set_triple(constants->maps[slot][1], map->transform[1], 0);
    }
    ID3D11DeviceContext_PSSetShaderResources(context, 0, COOK_MAP_COUNT, views);
    ID3D11DeviceContext_PSSetSamplers(context, 0, COOK_MAP_COUNT, samplers);
    set_triple(constants->diffuse, material->diffuse, material->opacity);
    set_triple(constants->specular, material->specular, cook_shininess(material));
    constants->light[2] = material->self_illumination;
}

static bool draw_surfaces(CookD3d11 *renderer, ID3D11DeviceContext *context, Constants *constants, CookError *error) {
    const CookWorld *world = renderer->world;
    for (uint32_t i = 0; i < renderer->counts.draw_calls; i++) {
        const CookDrawCall *call = &renderer->calls[i];
        const CookDraw *draw = &world->draws[call->draw];
        if (i == 0 || call->method != call[-1].method) {
            begin_pass(renderer, context, call->method);
        }
        bind_mesh(renderer, context, call, constants);
        bind_material(renderer, context, &world->materials[draw->material], constants);
        if (world->meshes[call->mesh].first_tangent == COOK_NONE) {
            constants->maps[COOK_MAP_NORMAL][0][3] = 0;
        }
        if (!send_constants(renderer, context, constants, error)) {
            return false;
        }
        ID3D11DeviceContext_DrawIndexed(context, draw->index_count, draw->first_index, 0);
    }
    return true;
}

static bool draw_overlay(CookD3d11 *renderer, ID3D11DeviceContext *context, const CookFrame *frame,
                         const Constants *constants, CookError *error) {
    const size_t count = cook_overlay_lines(renderer->world, frame, NULL, 0);
    if (count == 0) {
        return true;
    }
    if (count > renderer->line_capacity) {
        RELEASE(renderer->lines);
        const bool made = cook_d3d11_make_buffer(&renderer->lines, renderer->device, D3D11_BIND_VERTEX_BUFFER, NULL,
                                                 (uint64_t)count * 2 * sizeof(CookLineEnd), error);
        renderer->line_capacity = made ? count * 2 : 0;
    }
    CookLineEnd *ends = renderer->lines && send_constants(renderer, context, constants, error)
                            ? map_buffer(context, renderer->lines, error)
                            : NULL;
    if (!ends) {
        return false;
    }
    cook_overlay_lines(renderer->world, frame, ends, count);
    ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)renderer->lines, 0);
    begin_pass(renderer, context, PASS_LINES);
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &renderer->lines, &(UINT){sizeof *ends}, &(UINT){0});
    ID3D11DeviceContext_Draw(context, (UINT)count, 0);
    return true;
}

// Lists the frame's calls, and uploads what they need.
static bool prepare(CookD3d11 *renderer, const CookFrame *frame, CookError *error) {
    const CookWorld *world = renderer->world;
    const size_t count = cook_draw_calls(world, frame, renderer->calls, renderer->call_capacity);
    if (count > renderer->call_capacity) {
        const CookAllocator *allocator = cook_allocator(renderer->level);
        CookDrawCall *calls = cook_allocate(allocator, (uint64_t)count * 2 * sizeof *calls, error);
        if (!calls) {
            return false;
        }
        cook_release(allocator, renderer->calls);
        renderer->calls = calls;
        renderer->call_capacity = count * 2;
        cook_draw_calls(world, frame, calls, count);
    }
    for (size_t i = 0; i < count; i++) {
        const CookDrawCall *call = &renderer->calls[i];
        if (!cook_d3d11_need(renderer, world->objects[call->object].geometry, call->draw, error)) {
            return false;
        }
    }
    renderer->counts.draw_calls = (uint32_t)count;
    return true;
}

CookStatus cook_d3d11_draw(CookD3d11 *renderer, ID3D11DeviceContext *context, const CookFrame *frame,
                           CookError *error) {
    CookError spare = {0};
    error = error ? error : &spare;
    renderer->frame++;
    renderer->counts.draw_calls = 0;

    const CookAxes axes = renderer->world->summary->axes;
    const CookLighting lighting = cook_lighting(axes);
    Constants constants = {.projection = cook_eye_projection(&frame->camera, axes),
                           .light = {lighting.ambient, lighting.diffuse}};
    set_vector(constants.eye, frame->camera.eye, 1);
    set_vector(constants.to_light, lighting.to_light, 0);
    const bool drawn = prepare(renderer, frame, error) && draw_surfaces(renderer, context, &constants, error) &&
                       (!frame->overlay || draw_overlay(renderer, context, frame, &constants, error));
    return drawn ? COOK_OK : error->status;
}
