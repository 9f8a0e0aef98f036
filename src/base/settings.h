// What the command line and cook.json ask of a cook. Zeroed means the defaults, but for `cpu`.
#pragma once

#include "base/cpu.h"
#include "base/text.h"
#include "cook/types.h"

typedef enum TextureFormat {
    TEXTURE_FORMAT_AUTO,
    TEXTURE_FORMAT_BC7,
    TEXTURE_FORMAT_RGBA8,
} TextureFormat;

// How much of the work a command needs.
typedef enum Effort {
    EFFORT_COOK,    // the whole pak
    EFFORT_SUMMARY, // the world's tables alone: no image is decoded and no chunk is encoded
    EFFORT_CHECK,   // the whole pak, and the checks that cost real time
} Effort;

// Texture paths that start with `from` are looked for under `to`.
typedef struct Remap {
    const char *from;
    const char *to;
} Remap;

typedef struct Settings {
    Effort effort;
    Cpu cpu;
    CookAxes axes;
    CookSphereKind sphere;
    TextureFormat texture_format;
    uint32_t max_texture_size; // 0 for no limit
    float grid;                // that positions snap to; 0 keeps them exact
    float smallest_opening;    // in the level's units; 0 to derive it from the level
    uint32_t depth;            // to check in place of the world's; 0 for that one
    const char *code_page;     // of names in ASE files that are not UTF-8; NULL for the default
    Texts search_folders;
    LIST(Remap) remaps;
    const struct Budgets *budgets; // NULL for none
    struct Cache *cache;           // NULL for none
    struct Progress *progress;     // NULL for silence
} Settings;

static inline const char *settings_code_page(const Settings *settings) {
    return settings->code_page ? settings->code_page : "CP1252";
}
