#include "preview/canvas.h"

#include <math.h>
#include <stdlib.h>

static Preview *create(const CookLevel *level, Cpu cpu, Arena *arena) {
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

// A geometry, or else a texture, counted on from the geometries.
typedef struct Piece {
    uint32_t index;
    CookError error;
} Piece;

typedef struct Loader {
    Preview *preview;
    LIST(Piece) pieces;
    bool *is_listed;
} Loader;

static void want(Loader *loader, uint32_t piece) {
    if (!loader->is_listed[piece]) {
        loader->is_listed[piece] = true;
        LIST_PUSH(loader->preview->arena, &loader->pieces, (Piece){.index = piece});
    }
}

static void want_mesh(Loader *loader, uint32_t geometry, const CookMesh *mesh) {
    const CookWorld *world = loader->preview->world;
    want(loader, geometry);
    for (uint32_t draw = mesh->draws.first; draw < mesh->draws.first + mesh->draws.count; draw++) {
        const CookMap *maps = world->materials[world->draws[draw].material].maps;
        for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
            if (maps[slot].texture != COOK_NONE) {
                want(loader, world->geometry_count + maps[slot].texture);
            }
        }
    }
}

static void *owned(const Preview *preview, void *block) {
    return block ? arena_defer(preview->arena, free, block) : NULL;
}

static void load_piece(void *context, size_t index, Worker *worker) {
    (void)worker;
    const Loader *loader = context;
    Preview *preview = loader->preview;
    Piece *piece = &loader->pieces.items[index];
    if (piece->index < preview->world->geometry_count) {
        preview->geometries[piece->index] =
            owned(preview, cook_read_geometry(preview->level, piece->index, NULL, &piece->error));
        return;
    }
    const uint32_t texture = piece->index - preview->world->geometry_count;
    const CookTextureData *data = owned(preview, cook_read_texture(preview->level, texture, NULL, &piece->error));
    if (data) {
        preview->textures[texture] =
            texels_create(&preview->world->textures[texture], data, preview->srgb_curve, preview->arena);
    }
}

static bool load(Preview *preview, const CookVisible *visible, Worker *worker, CookError *error) {
    const CookWorld *world = preview->world;
    Loader loader = {
        preview, .is_listed = ARENA_ZEROED(preview->arena, bool, (size_t)world->geometry_count + world->texture_count)};
    for (uint32_t i = 0; !visible && i < world->texture_count; i++) {
        want(&loader, world->geometry_count + i);
    }
    for (uint32_t i = 0; i < (visible ? visible->object_count : world->object_count); i++) {
        const CookObject *object = &world->objects[visible ? visible->objects[i] : i];
        for (uint32_t mesh = 0; mesh < object->meshes.count; mesh++) {
            want_mesh(&loader, object->geometry, &world->meshes[object->meshes.first + mesh]);
        }
    }
    jobs_run(worker, loader.pieces.count, load_piece, &loader);
    for (uint32_t i = 0; i < loader.pieces.count; i++) {
        if (loader.pieces.items[i].error.status != COOK_OK) {
            *error = loader.pieces.items[i].error;
            return false;
        }
    }
    return true;
}

const Preview *preview_open(const CookLevel *level, const CookVisible *visible, Cpu cpu, Worker *worker, Arena *arena,
                            CookError *error) {
    Preview *preview = create(level, cpu, arena);
    return load(preview, visible, worker, error) ? preview : NULL;
}

const CookGeometryData *preview_geometry(const Preview *preview, uint32_t geometry) {
    return preview->geometries[geometry];
}

const CookMip *preview_mip(const Preview *preview, uint32_t texture, uint32_t level) {
    return &preview->textures[texture]->mips[level].stored;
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
