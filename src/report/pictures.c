#include "report/pictures.h"

#include "base/vector.h"
#include "preview/preview.h"
#include "texture/decode.h"
#include "texture/filter.h"
#include "texture/png.h"

#include <stb_image_write.h>
#include <string.h>

enum {
    JPEG_QUALITY = 82,
    LEVEL_WIDTH = 1120,
    ROOM_WIDTH = 400,
    SMALL_ROOM_WIDTH = 208, // keeps the page of a level with many rooms to a few megabytes
    MANY_ROOMS = 100,
    THUMBNAIL_SIDE = 128,
};

typedef struct Painter {
    Pictures *pictures;
    const CookLevel *level;
    const Preview *preview;
    Arena *arena;
} Painter;

typedef struct JpegFile {
    Arena *arena;
    LIST(uint8_t) bytes;
} JpegFile;

// stb's JPEG writer allocates nothing, so running out of memory here leaks nothing.
static void append(void *context, void *bytes, int size) {
    JpegFile *file = context;
    LIST_RESERVE(file->arena, &file->bytes, (size_t)size);
    memcpy(file->bytes.items + file->bytes.count, bytes, (size_t)size);
    file->bytes.count += (uint32_t)size;
}

static Picture encode(Image image, Arena *scratch, Arena *arena) {
    Picture picture = {.media_type = "image/png", .width = image.width, .height = image.height};
    if (image_alpha_is(image, 255)) {
        JpegFile file = {.arena = scratch};
        stbi_write_jpg_to_func(append, &file, (int)image.width, (int)image.height, 4, image.rgba, JPEG_QUALITY);
        picture.file = (Bytes){file.bytes.items, file.bytes.count};
        picture.media_type = "image/jpeg";
    } else {
        picture.file = png_encode(image, scratch);
    }
    picture.file.data = arena_copy(arena, picture.file.data, picture.file.size, 1);
    return picture;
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
    const CookTexture *texture = &cook_world(painter->level)->textures[index];
    const CookMip *mip = cook_texture_data(painter->level, index)->mips;
    for (uint32_t i = 1; i < texture->mip_count && max_u32(mip->width, mip->height) > THUMBNAIL_SIDE; i++) {
        mip++;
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
    const CookWorld *world = cook_world(painter->level);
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

bool pictures_draw(Pictures *pictures, CookLevel *level, Cpu cpu, Worker *worker, Arena *arena, CookError *error) {
    const CookWorld *world = cook_world(level);
    for (uint32_t i = 0; i < world->geometry_count; i++) {
        // A file that could not be read has no chunk.
        if (world->geometries[i].meshes.count && !cook_load_geometry(level, i, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < world->texture_count; i++) {
        if (!cook_load_texture(level, i, error)) {
            return false;
        }
    }
    Preview *preview = preview_create(level, cpu, arena);
    if (!preview_load(preview, NULL, error)) {
        return false;
    }
    pictures->rooms = ARENA_ZEROED(arena, Picture, world->room_count);
    pictures->textures = ARENA_ZEROED(arena, Picture, world->texture_count);
    jobs_run(worker, 1 + (size_t)world->room_count + world->texture_count, draw,
             &(Painter){pictures, level, preview, arena});
    return true;
}
