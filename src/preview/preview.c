#include "preview/canvas.h"

#include <math.h>

Preview *preview_create(CookLevel *level, Cpu cpu, Arena *arena) {
    Preview *preview = ARENA_ARRAY(arena, Preview, 1);
    const CookWorld *world = cook_world(level);
    *preview = (Preview){
        .level = level,
        .world = world,
        .arena = arena,
        .draw_tile = tile_draw_baseline,
        .geometries = ARENA_ZEROED(arena, const CookGeometryData *, world->geometry_count),
        .textures = ARENA_ZEROED(arena, TexelTexture *, world->texture_count),
    };
#if CPU_HAS_X86_PATHS
    if (cpu >= CPU_AVX2) {
        preview->draw_tile = tile_draw_avx2;
    }
#else
    (void)cpu;
#endif
    srgb_tables_fill(&preview->srgb);
    for (int code = 0; code < 256; code++) {
        preview->srgb_curve[code] = (uint16_t)lrintf(srgb_to_linear((float)code / 255) * UINT16_MAX);
    }
    return preview;
}

static bool load_material(Preview *preview, const CookMaterial *material, CookError *error) {
    for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
        const uint32_t texture = material->maps[slot].texture;
        if (texture != COOK_NONE && !preview->textures[texture]) {
            const CookTextureData *data = cook_load_texture(preview->level, texture, error);
            if (!data) {
                return false;
            }
            preview->textures[texture] =
                texels_create(&preview->world->textures[texture], data, preview->srgb_curve, preview->arena);
        }
    }
    return true;
}

static bool load_object(Preview *preview, const CookObject *object, CookError *error) {
    const CookWorld *world = preview->world;
    if (object->meshes.count == 0) {
        return true; // an instance of a model that could not be read, which has no chunk
    }
    const CookGeometryData **geometry = &preview->geometries[object->geometry];
    *geometry = *geometry ? *geometry : cook_load_geometry(preview->level, object->geometry, error);
    bool loaded = *geometry != NULL;
    for (uint32_t mesh = 0; mesh < object->meshes.count; mesh++) {
        const CookRange draws = world->meshes[object->meshes.first + mesh].draws;
        for (uint32_t i = 0; loaded && i < draws.count; i++) {
            loaded = load_material(preview, &world->materials[world->draws[draws.first + i].material], error);
        }
    }
    return loaded;
}

bool preview_load(Preview *preview, const CookVisible *visible, CookError *error) {
    const uint32_t count = visible ? visible->object_count : preview->world->object_count;
    for (uint32_t i = 0; i < count; i++) {
        if (!load_object(preview, &preview->world->objects[visible ? visible->objects[i] : i], error)) {
            return false;
        }
    }
    return true;
}

void preview_draw(const Preview *preview, const Shot *shot, Worker *worker) {
    const CookWorld *world = preview->world;
    Arena *arena = arena_create_shared(preview->arena);
    Canvas canvas = {
        .preview = preview,
        .shot = shot,
        .lighting = cook_lighting(world->summary->axes),
        .projection = cook_eye_projection(&shot->frame.camera, world->summary->axes),
        .call_count = cook_draw_calls(world, &shot->frame, NULL, 0),
        .tiles_across = (shot->width + TILE_SIZE - 1) / TILE_SIZE,
    };
    canvas.tile_count = canvas.tiles_across * ((shot->height + TILE_SIZE - 1) / TILE_SIZE);
    CookDrawCall *calls = ARENA_ARRAY(arena, CookDrawCall, canvas.call_count);
    cook_draw_calls(world, &shot->frame, calls, canvas.call_count);
    canvas.calls = calls;

    triangles_sort_into_tiles(&canvas, worker, arena);
    jobs_run(worker, canvas.tile_count, preview->draw_tile, &canvas);
    if (shot->frame.overlay && shot->rgba) {
        overlay_draw(&canvas, arena);
    }
    arena_destroy(arena);
}

static const uint32_t *count_through(CookRange range, Arena *arena) {
    uint32_t *indices = ARENA_ARRAY(arena, uint32_t, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        indices[i] = range.first + i;
    }
    return indices;
}

CookVisible preview_everything(const CookWorld *world, uint32_t room, Arena *arena) {
    const CookRange rooms = room == COOK_NONE ? (CookRange){0, world->room_count} : (CookRange){room, 1};
    const CookRange objects = room == COOK_NONE ? (CookRange){0, world->object_count} : world->rooms[room].objects;
    CookVisible visible = {count_through(rooms, arena), rooms.count, count_through(objects, arena), objects.count, 0};
    for (uint32_t i = 0; i < rooms.count; i++) {
        visible.triangle_count += world->rooms[rooms.first + i].triangle_count;
    }
    return visible;
}

Image preview_overview(const Preview *preview, uint32_t room, uint32_t width, uint32_t height, Worker *worker,
                       Arena *arena) {
    const Image image = image_create(width, height, arena);
    const CookVisible visible = preview_everything(preview->world, room, arena);
    const CookCamera camera = cook_overview(preview->world, room, (float)width / (float)height, 0);
    const Shot shot = {
        .frame = {.camera = camera, .visible = &visible}, .width = width, .height = height, .rgba = image.rgba};
    preview_draw(preview, &shot, worker);
    return image;
}
