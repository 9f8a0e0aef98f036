// Cooks any bytes as a DDS file, under a recipe taken from the header's unused words, and loads the result.
#include "runtime/texture_codec.h"
#include "runtime/validate.h"
#include "texture/decode.h"
#include "texture/texture.h"

#include <stdlib.h>

enum {
    RECIPE_OFFSET = 32,
    MOST_TEXELS = 128 * 128, // more would only be slower
};

static TextureRecipe recipe_from(const uint8_t *bytes) {
    return (TextureRecipe){.slot = bytes[0] % COOK_MAP_COUNT,
                           .format = bytes[1] % 3,
                           .max_size = bytes[2],
                           .alpha = bytes[3] % 5,
                           .bump = bytes[4] % 3,
                           .green = bytes[5] % 2,
                           .amount = 1 - (float)bytes[6] / 255,
                           .wraps = {bytes[7] & 1, bytes[7] & 2},
                           .point_filtered = bytes[7] & 4,
                           .inverted = bytes[7] & 8};
}

static void require_valid(const CookTexture *record) {
    if (cook_validate_materials(
            &(CookWorld){.strings = "", .string_bytes = 1, .textures = record, .texture_count = 1})) {
        abort();
    }
}

static void cook(ImageFile *file, Arena *arena) {
    const TextureRecipe recipe = recipe_from(file->bytes.data + RECIPE_OFFSET);
    TextureFacts facts = texture_estimate(file, &recipe);
    require_valid(&facts.record);
    if ((uint64_t)file->width * file->height > MOST_TEXELS) {
        return;
    }
    TextureTools tools = {.cpu = cpu_best()};
    srgb_tables_fill(&tools.srgb);
    Bytes payload;
    if (texture_cook(&facts, &payload, file, &recipe, &tools, arena, jobs_start(arena, 1)) ||
        payload.size != cook_texture_size(&facts.record)) {
        abort(); // a file that opens is whole
    }
    require_valid(&facts.record);
    CookTextureData data;
    cook_decode_texture(&facts.record, payload.data, arena_allocate(arena, payload.size, 1), &data);
    for (uint32_t level = 0; level < facts.record.mip_count; level++) {
        decode_mip(facts.record.format, &data.mips[level], arena);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 4 || memcmp(data, "DDS ", 4) != 0) {
        return 0;
    }
    Arena *arena = arena_create(NULL);
    ImageFile file;
    const Input input = input_of_bytes("fuzz", (Bytes){data, size});
    if (!image_open(&file, &input, arena) && !image_is_too_large(&file)) {
        cook(&file, arena);
    }
    arena_destroy(arena);
    return 0;
}
