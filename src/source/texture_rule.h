// One <texture> of world.xml: settings for the images whose name matches. See docs/textures.md.
#pragma once

#include "base/settings.h"
#include "cook/material.h"

typedef enum TextureAlpha {
    TEXTURE_ALPHA_AUTO,
    TEXTURE_ALPHA_OPAQUE, // the channel is dropped
    TEXTURE_ALPHA_CUT_OUT,
    TEXTURE_ALPHA_BLENDED,
    TEXTURE_ALPHA_KEEP, // data for the game: stored as it is, and never taken as opacity
} TextureAlpha;

// What a bump map holds.
typedef enum TextureBump {
    TEXTURE_BUMP_AUTO,
    TEXTURE_BUMP_HEIGHT,
    TEXTURE_BUMP_NORMAL,
} TextureBump;

// Which way along the image a normal map's green points.
typedef enum TextureGreen {
    TEXTURE_GREEN_DOWN,
    TEXTURE_GREEN_UP,
} TextureGreen;

typedef enum TextureSets {
    TEXTURE_SETS_ADDRESS_U = 1 << 0,
    TEXTURE_SETS_ADDRESS_V = 1 << 1,
    TEXTURE_SETS_BORDER = 1 << 2,
    TEXTURE_SETS_FILTER = 1 << 3,
    TEXTURE_SETS_FORMAT = 1 << 4,
    TEXTURE_SETS_MAX_SIZE = 1 << 5,
    TEXTURE_SETS_ALPHA = 1 << 6,
    TEXTURE_SETS_BUMP = 1 << 7,
    TEXTURE_SETS_GREEN = 1 << 8,
} TextureSets;

typedef struct TextureRule {
    const char *name; // a file name, a path or a glob, as written
    uint32_t line;
    uint32_t sets;                 // TextureSets bits: which of the rest are given
    uint32_t address_u, address_v; // CookAddress
    float border[4];               // sRGB and alpha, from 0 to 1
    uint32_t filter;               // CookFilter
    uint32_t format;               // TextureFormat
    uint32_t max_size;
    uint32_t alpha; // TextureAlpha
    uint32_t bump;  // TextureBump
    uint32_t green; // TextureGreen
} TextureRule;
