#include "viewer.h"

#include <errno.h>
#include <io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CookLevel *read_level(void **bytes, const wchar_t *path, CookError *error) {
    FILE *file = _wfopen(path, L"rb");
    const size_t size = file ? (size_t)_filelengthi64(_fileno(file)) : 0;
    *bytes = file ? malloc(size + 1) : NULL;
    const bool is_read = *bytes && fread(*bytes, 1, size, file) == size;
    if (!is_read) {
        error->status = COOK_ERROR_READ;
        snprintf(error->message, sizeof error->message, "cannot read the pak: %s", strerror(errno));
    }
    if (file) {
        fclose(file);
    }
    return is_read ? cook_open_memory(*bytes, size, NULL, error) : NULL;
}

bool scene_open(Scene *scene, const wchar_t *path, ID3D11Device *device, CookError *error) {
    *scene = (Scene){0};
    scene->level = read_level(&scene->bytes, path, error);
    scene->query =
        scene->level && cook_verify(scene->level, error) == COOK_OK ? cook_query_create(scene->level, error) : NULL;
    scene->pose = scene->query ? cook_pose_create(scene->level, error) : NULL;
    scene->renderer = scene->pose ? cook_d3d11_create(scene->level, device, error) : NULL;
    if (!scene->renderer) {
        scene_close(scene);
        return false;
    }
    scene->world = cook_world(scene->level);
    cook_query_follow(scene->query, scene->pose);
    return true;
}

void scene_close(Scene *scene) {
    cook_d3d11_destroy(scene->renderer);
    cook_pose_destroy(scene->pose);
    cook_query_destroy(scene->query);
    cook_close(scene->level);
    free(scene->bytes);
    *scene = (Scene){0};
}

bool scene_set_time(Scene *scene, float seconds, bool loop, CookError *error) {
    for (uint32_t rig = 0; rig < scene->world->room_count + scene->world->instance_count; rig++) {
        const CookHierarchy *hierarchy = cook_rig_hierarchy(scene->world, rig);
        const float length = hierarchy->end - hierarchy->start;
        const float time = loop && length > 0 ? hierarchy->start + fmodf(seconds, length) : seconds;
        if (hierarchy->animated && cook_pose_set_time(scene->pose, rig, time, error) != COOK_OK) {
            return false;
        }
    }
    return true;
}
