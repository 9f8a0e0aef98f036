// The shaders. src/preview/surface.c and shade_kernel.h say the same for the CPU.
//
// They keep to the HLSL that Wine 8 compiles, which has no functions, loops, ?:, sqrt or discard.
#include "d3d11/renderer.h"

#include <d3dcompiler.h>

static const char SOURCE[] =
    "cbuffer Constants : register(b0) {\n"
    "    float4x4 projection;\n"
    "    float4 eye, to_light, light;\n"
    "    float4 place_x, place_y, place_z, place_origin;\n"
    "    float4 turn_x, turn_y, turn_z;\n"
    "    float4 diffuse, specular;\n"
    "    float4 diffuse_u, diffuse_v, opacity_u, opacity_v, normal_u, normal_v;\n"
    "};\n"
    "Texture2D diffuse_map : register(t0);\n"
    "Texture2D opacity_map : register(t1);\n"
    "Texture2D normal_map : register(t2);\n"
    "SamplerState diffuse_sampler : register(s0);\n"
    "SamplerState opacity_sampler : register(s1);\n"
    "SamplerState normal_sampler : register(s2);\n"
    "\n"
    "#define TO_LINEAR(c) lerp(c / 12.92, pow((c + 0.055) / 1.055, 2.4), (float3)(c > 0.04045))\n"
    "#define DIRECTION(packed) ((packed.xyz * 1023 - 511) / 511)\n"
    "#define TURNED(v, x_axis, y_axis, z_axis) (v.x * x_axis.xyz + v.y * y_axis.xyz + v.z * z_axis.xyz)\n"
    "#define UNIT(v) (v / max(length(v), 1e-15))\n"
    "#define MAPPED(uv, u, v) float2(dot(u.xyz, uv), dot(v.xyz, uv))\n"
    "\n"
    "struct Pixel {\n"
    "    float4 position : SV_Position;\n"
    "    float3 colour : COLOR;\n"
    "    float3 uv : TEXCOORD0;\n"
    "    float3 normal : TEXCOORD1;\n"
    "    float3 tangent : TEXCOORD2;\n"
    "    float3 bitangent : TEXCOORD3;\n"
    "    float3 to_eye : TEXCOORD4;\n"
    "};\n"
    "\n"
    "Pixel surface_vertex(float3 position : POSITION, float4 packed_normal : NORMAL, float2 uv : TEXCOORD,\n"
    "                     float4 colour : COLOR, float4 packed_tangent : TANGENT) {\n"
    "    float3 from_eye = TURNED(position, place_x, place_y, place_z) + place_origin.xyz - eye.xyz;\n"
    "    float3 normal = DIRECTION(packed_normal);\n"
    "    float3 tangent = DIRECTION(packed_tangent);\n"
    "    normal = TURNED(normal, turn_x, turn_y, turn_z);\n"
    "    tangent = TURNED(tangent, place_x, place_y, place_z);\n"
    "    Pixel pixel;\n"
    "    pixel.position = mul(projection, float4(from_eye, 1));\n"
    "    pixel.colour = TO_LINEAR(colour.rgb) * diffuse.rgb;\n"
    "    pixel.uv = float3(uv, 1);\n"
    "    pixel.normal = UNIT(normal);\n"
    "    pixel.tangent = UNIT(tangent);\n"
    "    pixel.bitangent = cross(pixel.normal, pixel.tangent) * (packed_tangent.w * 2 - 1) * light.w;\n"
    "    pixel.to_eye = -from_eye;\n"
    "    return pixel;\n"
    "}\n"
    "\n"
    "#ifdef CUT_OUT\n"
    "float4 surface_pixel(Pixel pixel, out float depth : SV_Depth) : SV_Target {\n"
    "#else\n"
    "float4 surface_pixel(Pixel pixel) : SV_Target {\n"
    "#endif\n"
    "    float3 uv = float3(pixel.uv.xy, 1);\n"
    "    float4 albedo = float4(pixel.colour, diffuse.a);\n"
    "    float3 normal = pixel.normal;\n"
    "    if (diffuse_u.w > 0) {\n"
    "        albedo *= diffuse_map.Sample(diffuse_sampler, MAPPED(uv, diffuse_u, diffuse_v));\n"
    "    }\n"
    "    if (opacity_u.w > 0) {\n"
    "        albedo.a *= opacity_map.Sample(opacity_sampler, MAPPED(uv, opacity_u, opacity_v)).a;\n"
    "    }\n"
    "    if (normal_u.w > 0) {\n"
    "        float2 bump = normal_map.Sample(normal_sampler, MAPPED(uv, normal_u, normal_v)).rg * 2 - 1;\n"
    "        normal *= pow(max(1 - dot(bump, bump), 1e-6), 0.5);\n"
    "        normal += pixel.tangent * bump.x + pixel.bitangent * bump.y;\n"
    "    }\n"
    "    normal = UNIT(normal);\n"
    "    float facing = dot(normal, to_light.xyz);\n"
    "    float3 halfway = UNIT(pixel.to_eye) + to_light.xyz;\n"
    "    float highlight = pow(saturate(1 - (1 - dot(normal, UNIT(halfway))) * specular.w / 8), 8);\n"
    "    float3 colour = albedo.rgb * lerp(light.x + light.y * facing, 1, light.z);\n"
    "    colour += specular.rgb * (highlight * saturate(facing) * light.y);\n"
    "#ifdef CUT_OUT\n"
    "    depth = pixel.position.z * (float)(albedo.a >= 0.5); // 0 fails the depth test\n"
    "#endif\n"
    "    return saturate(float4(colour, albedo.a));\n"
    "}\n"
    "\n"
    "struct LinePixel {\n"
    "    float4 position : SV_Position;\n"
    "    float3 colour : COLOR;\n"
    "};\n"
    "\n"
    "LinePixel line_vertex(float3 position : POSITION, float4 colour : COLOR) {\n"
    "    LinePixel pixel;\n"
    "    pixel.position = mul(projection, float4(position - eye.xyz, 1));\n"
    "    pixel.colour = TO_LINEAR(colour.rgb);\n"
    "    return pixel;\n"
    "}\n"
    "\n"
    "float4 line_pixel(LinePixel pixel) : SV_Target {\n"
    "    return float4(pixel.colour, 1);\n"
    "}\n";

#define ELEMENT(name, format, stream, offset) \
    { name, 0, DXGI_FORMAT_##format, stream, offset, D3D11_INPUT_PER_VERTEX_DATA, 0 }

static const D3D11_INPUT_ELEMENT_DESC SURFACE_INPUTS[] = {
    ELEMENT("POSITION", R32G32B32_FLOAT, STREAM_VERTICES, offsetof(CookVertex, position)),
    ELEMENT("NORMAL", R10G10B10A2_UNORM, STREAM_VERTICES, offsetof(CookVertex, normal)),
    ELEMENT("TEXCOORD", R32G32_FLOAT, STREAM_VERTICES, offsetof(CookVertex, u)),
    ELEMENT("COLOR", R8G8B8A8_UNORM, STREAM_COLOURS, 0),
    ELEMENT("TANGENT", R10G10B10A2_UNORM, STREAM_TANGENTS, 0),
};

static const D3D11_INPUT_ELEMENT_DESC LINE_INPUTS[] = {
    ELEMENT("POSITION", R32G32B32_FLOAT, 0, offsetof(CookLineEnd, position)),
    ELEMENT("COLOR", R8G8B8A8_UNORM, 0, offsetof(CookLineEnd, colour)),
};

static ID3DBlob *compile(const char *entry, const char *profile, int pass, CookError *error) {
    const D3D_SHADER_MACRO macros[] = {{pass == COOK_METHOD_CUT_OUT ? "CUT_OUT" : NULL, "1"}, {NULL, NULL}};
    ID3DBlob *code = NULL;
    ID3DBlob *log = NULL;
    if (FAILED(D3DCompile(SOURCE, sizeof SOURCE - 1, "cook", macros, NULL, entry, profile, 0, 0, &code, &log))) {
        cook_fail(error, COOK_ERROR_DEVICE, "cannot compile the shader %s: %.*s", entry,
                  log ? (int)ID3D10Blob_GetBufferSize(log) : 0,
                  log ? (const char *)ID3D10Blob_GetBufferPointer(log) : "");
    }
    RELEASE(log);
    return code;
}

bool cook_d3d11_make_program(Program *program, ID3D11Device *device, int pass, CookError *error) {
    const bool lines = pass == PASS_LINES;
    ID3DBlob *vertex = compile(lines ? "line_vertex" : "surface_vertex", "vs_4_0", pass, error);
    ID3DBlob *pixel = vertex ? compile(lines ? "line_pixel" : "surface_pixel", "ps_4_0", pass, error) : NULL;
    const D3D11_INPUT_ELEMENT_DESC *inputs = lines ? LINE_INPUTS : SURFACE_INPUTS;
    const UINT input_count = lines ? ARRAYSIZE(LINE_INPUTS) : ARRAYSIZE(SURFACE_INPUTS);
    HRESULT result = E_FAIL;
    if (pixel) {
        const void *code = ID3D10Blob_GetBufferPointer(vertex);
        const size_t size = ID3D10Blob_GetBufferSize(vertex);
        result = ID3D11Device_CreatePixelShader(device, ID3D10Blob_GetBufferPointer(pixel),
                                                ID3D10Blob_GetBufferSize(pixel), NULL, &program->pixel);
        result = FAILED(result) ? result : ID3D11Device_CreateVertexShader(device, code, size, NULL, &program->vertex);
        result = FAILED(result)
                     ? result
                     : ID3D11Device_CreateInputLayout(device, inputs, input_count, code, size, &program->layout);
        cook_d3d11_succeeded(result, "create the shaders, which need feature level 10_0", error);
    }
    RELEASE(vertex);
    RELEASE(pixel);
    return SUCCEEDED(result);
}
