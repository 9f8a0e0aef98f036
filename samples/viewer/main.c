// The window and its loop.
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FLYING_FIELD_OF_VIEW = 60,
    MILLISECONDS_BETWEEN_CHECKS = 250,
    FRAMES_KEPT_ON_THE_GPU = 3600,
};

static bool start(Viewer *viewer, const Arguments *arguments, ID3D11Device *device, CookError *error) {
    if (!scene_open(&viewer->scene, arguments->pak, device, error)) {
        return false;
    }
    const Scene *scene = &viewer->scene;
    // The overview's own field of view is too narrow to fly with.
    const float field_of_view =
        arguments->field_of_view > 0 || arguments->output ? arguments->field_of_view : FLYING_FIELD_OF_VIEW;
    viewer->camera =
        arguments->has_eye
            ? cook_camera(scene->world, arguments->eye, arguments->look)
            : cook_overview(scene->world, COOK_NONE, (float)arguments->width / (float)arguments->height, field_of_view);
    if (field_of_view > 0) {
        viewer->camera.field_of_view = field_of_view;
    }
    viewer->speed = scene->world->summary->bounds.minimal.radius / sqrtf((float)scene->world->room_count + 1);
    viewer->seconds = arguments->seconds;
    viewer->overlay = arguments->overlay;
    if (arguments->depth) {
        cook_query_set_cull(scene->query, COOK_CULL_DEPTH);
        cook_query_set_depth(scene->query, arguments->depth);
    }
    if (arguments->cull >= 0) {
        cook_query_set_cull(scene->query, arguments->cull);
    }
    return true;
}

// Returns what was drawn, or NULL.
static const CookVisible *draw(Viewer *viewer, Target *target, UINT width, UINT height, CookError *error) {
    const Scene *scene = &viewer->scene;
    viewer->camera.aspect = (float)width / (float)height;
    if (!viewer->frozen) {
        viewer->culling_camera = viewer->camera;
    }
    const CookLighting lighting = cook_lighting(scene->world->summary->axes);
    const CookFrame frame = {viewer->camera, cook_query_run(scene->query, &viewer->culling_camera), scene->pose,
                             viewer->overlay};
    const bool drawn = target_begin(target, width, height, lighting.background, error) &&
                       cook_d3d11_draw(scene->renderer, target->context, &frame, error) == COOK_OK;
    return drawn ? frame.visible : NULL;
}

static bool take_picture(Viewer *viewer, Target *target, const Arguments *arguments, CookError *error) {
    return (viewer->seconds == 0 || scene_set_time(&viewer->scene, viewer->seconds, false, error)) &&
           draw(viewer, target, arguments->width, arguments->height, error) &&
           target_save(target, arguments->output, error);
}

typedef struct Watch {
    WIN32_FILE_ATTRIBUTE_DATA file;
    ULONGLONG checked_at;
    CookError error; // why the pak on disk is not the one shown
} Watch;

// Keeps the camera and the culling, and the old scene if the new pak will not open.
static void reload_if_changed(Viewer *viewer, Watch *watch, const wchar_t *path, ID3D11Device *device) {
    WIN32_FILE_ATTRIBUTE_DATA file;
    if (!GetFileAttributesExW(path, GetFileExInfoStandard, &file) ||
        (!CompareFileTime(&file.ftLastWriteTime, &watch->file.ftLastWriteTime) &&
         file.nFileSizeLow == watch->file.nFileSizeLow && watch->error.status != COOK_ERROR_READ)) {
        return;
    }
    watch->file = file;
    watch->error = (CookError){0};
    Scene fresh;
    if (scene_open(&fresh, path, device, &watch->error)) {
        if (fresh.world->summary->axes != viewer->scene.world->summary->axes) {
            viewer->camera = cook_overview(fresh.world, COOK_NONE, viewer->camera.aspect, viewer->camera.field_of_view);
        }
        cook_query_set_cull(fresh.query, cook_query_cull(viewer->scene.query));
        cook_query_set_depth(fresh.query, cook_query_depth(viewer->scene.query));
        scene_close(&viewer->scene);
        viewer->scene = fresh;
    }
}

static void show_counts(HWND window, const Viewer *viewer, const CookVisible *visible, const CookError *stale) {
    const Scene *scene = &viewer->scene;
    const uint32_t room = cook_room_at(scene->world, viewer->camera.eye);
    const CookCull cull = cook_query_cull(scene->query);
    char depth[16] = "";
    if (cull == COOK_CULL_DEPTH) {
        snprintf(depth, sizeof depth, cook_query_depth(scene->query) ? " %u" : " unlimited",
                 cook_query_depth(scene->query));
    }
    char text[512];
    snprintf(text, sizeof text,
             "cook | %s%.80s | cull %ls%s%s | %u/%u rooms, %u/%u objects, %llu triangles, %u draws%s%s%s",
             room == COOK_NONE ? "outside" : "room ",
             room == COOK_NONE ? "" : cook_string(scene->world, scene->world->rooms[room].id), CULL_NAMES[cull], depth,
             viewer->frozen ? " (frozen)" : "", visible->room_count, scene->world->room_count, visible->object_count,
             scene->world->object_count, (unsigned long long)visible->triangle_count,
             cook_d3d11_counts(scene->renderer).draw_calls, viewer->paused ? " | paused" : "",
             stale->status ? " | not reloaded: " : "", stale->message);
    wchar_t title[ARRAYSIZE(text)];
    wchar_t shown[ARRAYSIZE(text)];
    MultiByteToWideChar(CP_UTF8, 0, text, -1, title, ARRAYSIZE(title));
    if (!GetWindowTextW(window, shown, ARRAYSIZE(shown)) || wcscmp(title, shown) != 0) {
        SetWindowTextW(window, title);
    }
}

static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM word, LPARAM detail) {
    Viewer *viewer = GetPropW(window, L"viewer");
    if (message == WM_CLOSE) {
        PostQuitMessage(0);
        return 0;
    }
    return viewer && controls_handle(viewer, message, word, detail) ? 0 : DefWindowProcW(window, message, word, detail);
}

static HWND open_window(const Arguments *arguments) {
    const WNDCLASSW class = {
        .lpfnWndProc = receive, .hCursor = LoadCursor(NULL, IDC_ARROW), .lpszClassName = L"CookViewer"};
    RECT frame = {0, 0, (LONG)arguments->width, (LONG)arguments->height};
    RegisterClassW(&class);
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    return CreateWindowW(class.lpszClassName, L"cook", WS_OVERLAPPEDWINDOW, CW_USEDEFAULT, CW_USEDEFAULT,
                         frame.right - frame.left, frame.bottom - frame.top, NULL, NULL, NULL, NULL);
}

// Returns false once the user has quit.
static bool take_messages(void) {
    MSG message;
    while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) {
        if (message.message == WM_QUIT) {
            return false;
        }
        DispatchMessageW(&message);
    }
    return true;
}

static float seconds_since(LARGE_INTEGER *then) {
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    const double seconds = (double)(now.QuadPart - then->QuadPart) / (double)frequency.QuadPart;
    *then = now;
    return (float)seconds;
}

static bool run(Viewer *viewer, Target *target, HWND window, Watch *watch, const wchar_t *path, CookError *error) {
    LARGE_INTEGER last_frame;
    QueryPerformanceCounter(&last_frame);
    viewer->culling_camera = viewer->camera;
    SetPropW(window, L"viewer", viewer);
    ShowWindow(window, SW_SHOWNORMAL);
    while (take_messages()) {
        RECT area;
        if (!GetClientRect(window, &area) || IsRectEmpty(&area)) {
            WaitMessage();
            continue;
        }
        if (GetTickCount64() - watch->checked_at >= MILLISECONDS_BETWEEN_CHECKS) {
            reload_if_changed(viewer, watch, path, target->device);
            cook_d3d11_trim(viewer->scene.renderer, FRAMES_KEPT_ON_THE_GPU);
            watch->checked_at = GetTickCount64();
        }
        // A pause, such as a reload, should not throw the camera across the level.
        controls_advance(viewer, fminf(seconds_since(&last_frame), 0.25F));
        const CookVisible *visible = scene_set_time(&viewer->scene, viewer->seconds, true, error)
                                         ? draw(viewer, target, (UINT)area.right, (UINT)area.bottom, error)
                                         : NULL;
        if (!visible || !target_present(target, error)) {
            return false;
        }
        show_counts(window, viewer, visible, &watch->error);
    }
    return true;
}

int wmain(int count, wchar_t **words);

// Exits as cook does: 1 for a bad or absent pak, 2 for a bad command line, and 3 when the system fails.
int wmain(int count, wchar_t **words) {
    Arguments arguments;
    if (!arguments_parse(&arguments, count, words)) {
        return 2;
    }
    Watch watch = {0};
    GetFileAttributesExW(arguments.pak, GetFileExInfoStandard, &watch.file);
    Viewer viewer = {0};
    Target target;
    CookError error = {0};
    HWND window = arguments.output ? NULL : open_window(&arguments);
    if (!arguments.output && !window) {
        fputs("viewer: cannot open a window; under Wine, DISPLAY must name an X server\n", stderr);
        return 3;
    }
    const bool done = target_create(&target, window, &error) && start(&viewer, &arguments, target.device, &error) &&
                      (window ? run(&viewer, &target, window, &watch, arguments.pak, &error)
                              : take_picture(&viewer, &target, &arguments, &error));
    if (window) {
        RemovePropW(window, L"viewer");
    }
    scene_close(&viewer.scene);
    target_destroy(&target);
    if (!done) {
        fprintf(stderr, "viewer: %s\n", error.message);
    }
    return done ? 0 : error.status == COOK_ERROR_DEVICE || error.status == COOK_ERROR_MEMORY ? 3 : 1;
}
