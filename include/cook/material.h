// Materials, samplers and textures.
#ifndef COOK_MATERIAL_H
#define COOK_MATERIAL_H

#include "types.h"

#define COOK_MAX_TEXTURE_SIZE 16384 // along each side, as in D3D11
#define COOK_MAX_MIPS 15

typedef enum CookFormat {
    COOK_FORMAT_RGBA8,
    COOK_FORMAT_BC1,
    COOK_FORMAT_BC2,
    COOK_FORMAT_BC3,
    COOK_FORMAT_BC5,
    COOK_FORMAT_BC7,
} CookFormat;

// Such as "bc1".
COOK_API const char *cook_format_name(uint32_t format);

typedef enum CookTextureFlag {
    COOK_TEXTURE_SRGB = 1, // colour, to be sampled through the format's _SRGB form
} CookTextureFlag;

typedef struct CookTexture {
    CookString name;   // the image's file name
    CookString source; // the file chosen, relative to the level's folder
    uint32_t width, height;
    uint32_t mip_count;
    uint32_t format; // CookFormat
    uint32_t flags;  // CookTextureFlag bits
} CookTexture;

// One level of a loaded texture, top row first.
typedef struct CookMip {
    const uint8_t *bytes;
    uint32_t size;
    uint32_t row_pitch; // bytes in a row of texels, or of 4x4 blocks
    uint32_t width, height;
} CookMip;

typedef struct CookTextureData {
    CookMip mips[COOK_MAX_MIPS];
} CookTextureData;

typedef enum CookAddress {
    COOK_ADDRESS_WRAP,
    COOK_ADDRESS_MIRROR,
    COOK_ADDRESS_CLAMP,
    COOK_ADDRESS_BORDER,
    COOK_ADDRESS_MIRROR_ONCE,
} CookAddress;

typedef enum CookFilter {
    COOK_FILTER_LINEAR, // trilinear
    COOK_FILTER_POINT,
    COOK_FILTER_ANISOTROPIC,
    COOK_FILTER_BILINEAR, // linear within the nearest mip
} CookFilter;

typedef struct CookSampler {
    uint32_t address_u, address_v; // CookAddress
    uint32_t filter;               // CookFilter
    float border[4];               // linear RGBA
} CookSampler;

typedef struct CookMap {
    uint32_t texture; // COOK_NONE when the slot is empty
    uint32_t sampler;
    // The map is sampled at u' = dot(transform[0], (u, v, 1)), v' = dot(transform[1], (u, v, 1)).
    // It is the identity for a material's first map, whose transform is baked into the vertices.
    float transform[2][3];
} CookMap;

typedef enum CookMapSlot {
    COOK_MAP_DIFFUSE, // RGBA, multiplied by the material's diffuse colour and opacity
    COOK_MAP_OPACITY, // its alpha multiplies the opacity
    COOK_MAP_NORMAL,  // tangent-space X and Y in red and green, Y pointing down the image; Z is rebuilt
    COOK_MAP_COUNT,
} CookMapSlot;

// Each can draw all that the ones before it can.
typedef enum CookMethod {
    COOK_METHOD_OPAQUE,
    COOK_METHOD_CUT_OUT, // a pixel whose alpha is under 0.5 is not drawn
    COOK_METHOD_BLENDED,
} CookMethod;

typedef struct CookMaterial {
    CookString name;
    uint32_t method; // CookMethod
    uint32_t two_sided;
    float diffuse[3]; // linear
    float opacity;
    float specular[3];       // linear, already scaled by the strength
    float glossiness;        // 0 to 1
    float self_illumination; // 0 is lit by the scene, 1 shows the diffuse colour as it is
    CookMap maps[COOK_MAP_COUNT];
} CookMaterial;

#define COOK_MATERIAL_TABLES(TABLE)                        \
    TABLE(CookMaterial, materials, material_count, "MATL") \
    TABLE(CookSampler, samplers, sampler_count, "SAMP")    \
    TABLE(CookTexture, textures, texture_count, "TEXS")

#endif
