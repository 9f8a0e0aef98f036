#include "texture/texture.h"

#include "runtime/texture_codec.h"
#include "texture/filter.h"

#include <string.h>

Texture texture_estimate(const ImageFile *file) {
    return (Texture){.record = {.width = file->width,
                                .height = file->height,
                                .mip_count = cook_full_mip_count(file->width, file->height),
                                .format = COOK_FORMAT_RGBA8,
                                .flags = COOK_TEXTURE_SRGB}};
}

const char *texture_cook(Texture *texture, const ImageFile *file, const SrgbTables *srgb, Worker *worker) {
    Image image;
    const char *why = image_decode(&image, file, false, worker->scratch);
    if (why) {
        return why;
    }
    *texture = texture_estimate(file);
    const size_t size = cook_texture_size(&texture->record);
    uint8_t *payload = arena_allocate(worker->scratch, size, 1);
    image.rgba = memcpy(payload, image.rgba, image_texel_count(image) * 4);
    const Filter filter = {TEXELS_WEIGHTED, srgb, {true, true}};
    for (uint32_t level = 1; level < texture->record.mip_count; level++) {
        const CookMip mip = cook_mip_shape(&texture->record, level);
        const Image half = {mip.width, mip.height, image.rgba + image_texel_count(image) * 4};
        filter_halve(half, image, &filter, worker);
        image = half;
    }
    texture->payload = (Bytes){payload, size};
    return NULL;
}

Bytes texture_placeholder(Arena *arena) {
    enum {
        SIDE = 64,
        SQUARE = 8
    };
    // A top-down, 24-bit TGA.
    static const uint8_t HEADER[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, SIDE, 0, SIDE, 0, 24, 32};
    static const uint8_t COLOURS[2][3] = {{255, 0, 255}, {0, 0, 0}};
    const size_t size = sizeof HEADER + 3 * SIDE * SIDE;
    uint8_t *bytes = memcpy(arena_allocate(arena, size, 1), HEADER, sizeof HEADER);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        memcpy(bytes + sizeof HEADER + 3 * i, COLOURS[(i % SIDE / SQUARE + i / SIDE / SQUARE) % 2], 3);
    }
    return (Bytes){bytes, size};
}
