#include "report/pictures.h"

#include "base/vector.h"
#include "report/data_uri.h"
#include "texture/decode.h"
#include "texture/filter.h"

enum {
    LEVEL_WIDTH = 1120,
    ROOM_WIDTH = 400,
    SMALL_ROOM_WIDTH = 208, // keeps the page of a level with many rooms to a few megabytes
    MANY_ROOMS = 100,
    THUMBNAIL_SIDE = 128,
};

typedef struct Painter {
    Pictures *pictures;
    const CookWorld *world;
    const Preview *preview;
    Arena *arena;
} Painter;

static Picture encode(Image image, Arena *scratch, Arena *arena) {
    return (Picture){data_uri_of_image(image, scratch, arena), image.width, image.height};
}

static Image halved(Image image, Worker *worker) {
    const Image half = image_create(max_u32(image.width / 2, 1), max_u32(image.height / 2, 1), worker->scratch);
    filter_halve(half, image, &(Filter){.kind = TEXELS_DATA}, worker);
    return half;
}

static Picture draw_view(const Painter *painter, uint32_t room, uint32_t width, Worker *worker) {
    const Image image = preview_overview(painter->preview, room, width, width * 5 / 8, worker, worker->scratch);
    return encode(image, worker->scratch, painter->arena);
}

static Picture draw_texture(const Painter *painter, uint32_t index, Worker *worker) {
    const CookTexture *texture = &painter->world->textures[index];
    const CookMip *mip = preview_mip(painter->preview, index, 0);
    for (uint32_t i = 1; i < texture->mip_count && max_u32(mip->width, mip->height) > THUMBNAIL_SIDE; i++) {
        mip = preview_mip(painter->preview, index, i);
    }
    Image image = decode_mip(texture->format, mip, worker->scratch);
    while (max_u32(image.width, image.height) > THUMBNAIL_SIDE) {
        image = halved(image, worker);
    }
    if (texture->format == COOK_FORMAT_BC5) {
        decode_complete_normals(image, false);
    }
    return encode(image, worker->scratch, painter->arena);
}

// Job 0 is the whole level, which takes longest; the rooms and then the textures follow.
static void draw(void *context, size_t job, Worker *worker) {
    const Painter *painter = context;
    const CookWorld *world = painter->world;
    const uint32_t index = (uint32_t)job - 1;
    if (job == 0) {
        painter->pictures->level =
            world->object_count ? draw_view(painter, COOK_NONE, LEVEL_WIDTH, worker) : (Picture){0};
    } else if (index >= world->room_count) {
        painter->pictures->textures[index - world->room_count] =
            draw_texture(painter, index - world->room_count, worker);
    } else if (world->rooms[index].objects.count) {
        const uint32_t width = world->room_count > MANY_ROOMS ? SMALL_ROOM_WIDTH : ROOM_WIDTH;
        painter->pictures->rooms[index] = draw_view(painter, index, width, worker);
    }
}

Pictures pictures_draw(const Preview *preview, const CookWorld *world, Worker *worker, Arena *arena) {
    Pictures pictures = {.rooms = ARENA_ZEROED(arena, Picture, world->room_count),
                         .textures = ARENA_ZEROED(arena, Picture, world->texture_count)};
    jobs_run(worker, 1 + (size_t)world->room_count + world->texture_count, draw,
             &(Painter){&pictures, world, preview, arena});
    return pictures;
}
