// A window on a pak. It uses only the public headers, as a game would.
#pragma once

#define COBJMACROS
#include <d3d11.h>

#include <cook/d3d11.h>

// arguments.c

typedef struct Arguments {
    const wchar_t *pak;
    const wchar_t *output; // a PNG to write in place of opening a window
    UINT width, height;
    CookVec3 eye, look;
    bool has_eye, has_look;
    float field_of_view; // 0 for the default
    int cull;            // a CookCull, or -1 for the level's own
    uint32_t depth;
    float seconds;
    bool overlay;
} Arguments;

// By CookCull.
extern const wchar_t *const CULL_NAMES[COOK_CULL_NONE + 1];

// Prints the usage when it fails.
bool arguments_parse(Arguments *arguments, int count, wchar_t *const *words);

// scene.c

// One version of the pak, and all that is made from it.
typedef struct Scene {
    void *bytes; // the whole file, since Windows would not let a cook replace one that is open
    CookLevel *level;
    const CookWorld *world;
    CookQuery *query;
    CookPose *pose;
    CookD3d11 *renderer;
} Scene;

// Leaves the scene zeroed when it fails.
bool scene_open(Scene *scene, const wchar_t *path, ID3D11Device *device, CookError *error);
void scene_close(Scene *scene);

// With `loop`, each room and model repeats its own animation.
bool scene_set_time(Scene *scene, float seconds, bool loop, CookError *error);

// target.c

// A device, and what it draws into: a window's swap chain, or a texture.
typedef struct Target {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    IDXGISwapChain *swap_chain;
    ID3D11Texture2D *colour;
    ID3D11RenderTargetView *colour_view;
    ID3D11DepthStencilView *depth_view;
    UINT width, height;
} Target;

// `window` may be NULL. Destroy the target even when this fails.
bool target_create(Target *target, HWND window, CookError *error);
void target_destroy(Target *target);

// Resizes the target if need be, binds it and clears it.
bool target_begin(Target *target, UINT width, UINT height, const float background[3], CookError *error);
bool target_present(Target *target, CookError *error);
bool target_save(Target *target, const wchar_t *path, CookError *error);

// controls.c

typedef struct Viewer {
    Scene scene;
    CookCamera camera;
    CookCamera culling_camera; // the same, unless culling is frozen
    float speed;               // in the level's units a second
    float seconds;
    bool frozen, paused, overlay;
    bool held[256]; // by virtual key
    POINT cursor;
} Viewer;

// Takes a message of the keyboard or the mouse. Returns false for any other.
bool controls_handle(Viewer *viewer, UINT message, WPARAM word, LPARAM detail);

// Flies the camera by the keys that are held.
void controls_advance(Viewer *viewer, float seconds);
