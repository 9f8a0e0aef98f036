#include "texture/texture.h"

#include "base/vector.h"
#include "runtime/texture_codec.h"
#include "texture/alpha.h"
#include "texture/bands.h"
#include "texture/decode.h"
#include "texture/detail.h"
#include "texture/encode.h"
#include "texture/mips.h"
#include "texture/normals.h"

#include <string.h>

enum {
    BLOCKS_IN_A_JOB = 4096,
};

// How far white stands above black in a height map whose amount is 1, in texels.
static const float FULL_RELIEF = 8;

// What the texels turn out to be.
typedef struct Content {
    bool has_alpha;     // and the recipe uses it
    bool alpha_dropped; // it has some, but the recipe does not
    AlphaSurvey alpha;
    BumpKind bump;
} Content;

static uint32_t size_limit(const TextureRecipe *recipe) {
    return recipe->max_size ? recipe->max_size : COOK_MAX_TEXTURE_SIZE;
}

// Its survey says opaque, until one is made.
static Content content_of(bool found_alpha, BumpKind bump, const TextureRecipe *recipe) {
    const bool wanted = recipe->slot != COOK_MAP_NORMAL && recipe->alpha != TEXTURE_ALPHA_OPAQUE;
    return (Content){found_alpha && wanted,
                     found_alpha && !wanted,
                     {COOK_METHOD_OPAQUE, 1},
                     recipe->bump == TEXTURE_BUMP_HEIGHT ? BUMP_HEIGHT : bump};
}

static bool sees_through(const TextureRecipe *recipe, const Content *content) {
    return content->has_alpha || recipe->slot == COOK_MAP_OPACITY;
}

static CookMethod method_of(const TextureRecipe *recipe, CookMethod surveyed) {
    if (recipe->slot == COOK_MAP_NORMAL || (recipe->slot == COOK_MAP_DIFFUSE && recipe->alpha == TEXTURE_ALPHA_KEEP)) {
        return COOK_METHOD_OPAQUE;
    }
    return recipe->alpha == TEXTURE_ALPHA_CUT_OUT   ? COOK_METHOD_CUT_OUT
           : recipe->alpha == TEXTURE_ALPHA_BLENDED ? COOK_METHOD_BLENDED
                                                    : surveyed;
}

// An opacity map with an alpha channel is cooked as colour, so that one that is also a diffuse map is stored once.
static uint32_t flags_of(const TextureRecipe *recipe, const Content *content) {
    return recipe->slot == COOK_MAP_DIFFUSE || content->has_alpha ? COOK_TEXTURE_SRGB : 0;
}

// D3D11 refuses blocks whose top mip is not whole blocks. Padding would break tiling, so the image is stretched.
static uint32_t whole_blocks(uint32_t side, uint32_t limit) {
    return min_u32((side + 3) / 4, limit / 4) * 4;
}

static CookTexture record_to_encode(uint32_t width, uint32_t height, const TextureRecipe *recipe,
                                    const Content *content) {
    const uint32_t limit = size_limit(recipe);
    const uint64_t longest = max_u32(max_u32(width, height), limit);
    CookTexture record = {.width = max_u32((uint32_t)(((uint64_t)width * limit + longest / 2) / longest), 1),
                          .height = max_u32((uint32_t)(((uint64_t)height * limit + longest / 2) / longest), 1),
                          .flags = flags_of(recipe, content)};
    // Stretching would blur the very texels that a point filter is there to show.
    const bool must_not_stretch =
        recipe->format == TEXTURE_FORMAT_AUTO && recipe->point_filtered && (record.width % 4 || record.height % 4);
    if (recipe->format != TEXTURE_FORMAT_RGBA8 && !must_not_stretch && limit >= 4) {
        record.format = recipe->format == TEXTURE_FORMAT_BC7 || sees_through(recipe, content) ? COOK_FORMAT_BC7
                        : recipe->slot == COOK_MAP_NORMAL                                     ? COOK_FORMAT_BC5
                                                                                              : COOK_FORMAT_BC1;
        record.width = whole_blocks(record.width, limit);
        record.height = whole_blocks(record.height, limit);
    }
    record.mip_count = cook_full_mip_count(record.width, record.height);
    return record;
}

static bool texels_serve_as_they_are(const TextureRecipe *recipe, const Content *content) {
    switch (recipe->slot) {
    case COOK_MAP_DIFFUSE:
        return !content->alpha_dropped && !recipe->inverted;
    case COOK_MAP_OPACITY:
        return content->has_alpha && recipe->amount == 1 && !recipe->inverted;
    default:
        return (content->bump == BUMP_XYZ || content->bump == BUMP_XY) && recipe->green == TEXTURE_GREEN_DOWN;
    }
}

// The record for a DDS file's own blocks, less any mips that are too large. Its `mip_count` is 0 if they will not do.
static CookTexture record_to_copy(const ImageFile *file, const TextureRecipe *recipe, const Content *content) {
    if (!image_has_blocks(file) || !texels_serve_as_they_are(recipe, content) ||
        recipe->format == TEXTURE_FORMAT_RGBA8 ||
        (recipe->format == TEXTURE_FORMAT_BC7 && file->dds.format != COOK_FORMAT_BC7)) {
        return (CookTexture){0};
    }
    CookTexture record = image_dds_texture(file);
    record.flags = record.format == COOK_FORMAT_BC5 ? 0 : flags_of(recipe, content);
    for (; record.mip_count && max_u32(record.width, record.height) > size_limit(recipe); record.mip_count--) {
        record.width = max_u32(record.width / 2, 1);
        record.height = max_u32(record.height / 2, 1);
    }
    return record.width % 4 || record.height % 4 ? (CookTexture){0} : record;
}

TextureFacts texture_estimate(const ImageFile *file, const TextureRecipe *recipe) {
    const Content content = content_of(file->has_alpha, BUMP_XYZ, recipe);
    const CookTexture copied = record_to_copy(file, recipe, &content);
    return (TextureFacts){copied.mip_count ? copied : record_to_encode(file->width, file->height, recipe, &content),
                          method_of(recipe, sees_through(recipe, &content) ? COOK_METHOD_CUT_OUT : COOK_METHOD_OPAQUE),
                          0};
}

typedef struct BlockDecoding {
    Image image;
    const ImageFile *file;
} BlockDecoding;

static void decode_band(void *context, uint32_t start, uint32_t end, Worker *worker) {
    (void)worker;
    const BlockDecoding *decoding = context;
    const CookTexture texture = image_dds_texture(decoding->file);
    CookMip band = cook_mip_shape(&texture, 0);
    band.bytes = decoding->file->bytes.data + decoding->file->dds.offset + (size_t)(start / 4) * band.row_pitch;
    decode_mip_into((Image){band.width, end - start, image_at(decoding->image, 0, start)}, texture.format, &band);
}

static const char *decode(Image *image, ImageFile *file, const TextureRecipe *recipe, Cpu cpu, Worker *worker) {
    if (!image_has_blocks(file)) {
        return image_decode(image, file, recipe->alpha == TEXTURE_ALPHA_KEEP, cpu, worker);
    }
    *image = image_create(file->width, file->height, worker->scratch);
    bands_run(*image, decode_band, &(BlockDecoding){*image, file}, worker);
    return NULL;
}

static bool is_bc5(const ImageFile *file) {
    return image_has_blocks(file) && file->dds.format == COOK_FORMAT_BC5;
}

static BumpKind bump_of(Image image, const ImageFile *file, const TextureRecipe *recipe) {
    return recipe->slot != COOK_MAP_NORMAL ? BUMP_HEIGHT
           : is_bc5(file)                  ? BUMP_XY
                                           : bump_kind(image, recipe->bump == TEXTURE_BUMP_AUTO);
}

// Most DDS files can be seen to be opaque without decoding them.
static bool is_opaque_bc1(const ImageFile *file) {
    if (!image_has_blocks(file) || file->dds.format != COOK_FORMAT_BC1) {
        return false;
    }
    const CookTexture texture = image_dds_texture(file);
    return decode_bc1_is_opaque(file->bytes.data + file->dds.offset, cook_mip_shape(&texture, 0).size / 8);
}

// Either the alpha or the colour.
static void invert(Image image, bool alpha) {
    for (size_t i = 0; i < image_texel_count(image) * 4; i++) {
        image.rgba[i] ^= (i % 4 == 3) == alpha ? 255 : 0;
    }
}

// Gives the texels the meaning that their slot has in the pak.
static Image convert(Image image, const TextureRecipe *recipe, const Content *content, Worker *worker) {
    if (recipe->slot == COOK_MAP_NORMAL && content->bump == BUMP_HEIGHT) {
        const Image normals = image_create(image.width, image.height, worker->scratch);
        normals_from_heights(normals, image, recipe->amount * (recipe->inverted ? -FULL_RELIEF : FULL_RELIEF),
                             recipe->wraps, worker);
        return normals;
    }
    if (recipe->slot == COOK_MAP_NORMAL) {
        normals_arrange(image, content->bump, recipe->green == TEXTURE_GREEN_UP);
    } else if (recipe->slot == COOK_MAP_OPACITY && !content->has_alpha) {
        alpha_from_brightness(image);
    } else if (content->alpha_dropped) {
        image_set_alpha(image, 255);
    }
    if (recipe->inverted && recipe->slot != COOK_MAP_NORMAL) {
        invert(image, recipe->slot == COOK_MAP_OPACITY);
    }
    if (recipe->slot == COOK_MAP_OPACITY && recipe->amount != 1) {
        alpha_weaken(image, recipe->amount);
    }
    return image;
}

typedef struct Encoding {
    const CookTexture *record;
    const Image *mips;
    Cpu cpu;
    size_t block_count;
    uint8_t *payload;
} Encoding;

static void encode_run(void *context, size_t index, Worker *worker) {
    const Encoding *encoding = context;
    const size_t first = index * BLOCKS_IN_A_JOB;
    const size_t count = min_u32((uint32_t)(encoding->block_count - first), BLOCKS_IN_A_JOB);
    const size_t block_size = cook_block_size(encoding->record->format);
    uint8_t *blocks = arena_allocate(worker->scratch, count, block_size);
    encode_blocks(blocks, encoding->record->format, encoding->mips, first, count, encoding->cpu);
    cook_encode_texture(encoding->record, blocks, first * block_size, count * block_size, encoding->payload);
}

static Bytes encode(const CookTexture *record, const Image *mips, Cpu cpu, Arena *arena, Worker *worker) {
    const size_t size = (size_t)cook_texture_size(record);
    uint8_t *payload = arena_allocate(arena, size, 1);
    if (record->format == COOK_FORMAT_RGBA8) {
        for (size_t level = 0, at = 0; level < record->mip_count; at += image_texel_count(mips[level++]) * 4) {
            cook_encode_texture(record, mips[level].rgba, at, image_texel_count(mips[level]) * 4, payload);
        }
    } else {
        Encoding encoding = {record, mips, cpu, size / cook_block_size(record->format), payload};
        jobs_run(worker, (encoding.block_count + BLOCKS_IN_A_JOB - 1) / BLOCKS_IN_A_JOB, encode_run, &encoding);
    }
    return (Bytes){payload, size};
}

// False when the file has no blocks that will do.
static bool copy_blocks(TextureFacts *facts, Bytes *payload, const ImageFile *file, const TextureRecipe *recipe,
                        const Content *content, Arena *arena) {
    const CookTexture record = record_to_copy(file, recipe, content);
    if (!record.mip_count) {
        return false;
    }
    const CookTexture whole = image_dds_texture(file);
    const size_t size = (size_t)cook_texture_size(&record);
    const uint8_t *mips = file->bytes.data + file->dds.offset + (cook_texture_size(&whole) - size);
    uint8_t *bytes = arena_allocate(arena, size, 1);
    cook_encode_texture(&record, mips, 0, size, bytes);
    *facts = (TextureFacts){record, method_of(recipe, content->alpha.method), 0};
    *payload = (Bytes){bytes, size};
    return true;
}

static void cook_texels(TextureFacts *facts, Bytes *payload, Image image, const TextureRecipe *recipe,
                        const Content *content, const TextureTools *tools, Arena *arena, Worker *worker) {
    *facts = (TextureFacts){record_to_encode(image.width, image.height, recipe, content),
                            method_of(recipe, content->alpha.method), 0};
    const TexelKind kind = !facts->record.flags                  ? TEXELS_DATA
                           : !content->has_alpha                 ? TEXELS_OPAQUE
                           : recipe->alpha == TEXTURE_ALPHA_KEEP ? TEXELS_UNWEIGHTED
                                                                 : TEXELS_WEIGHTED;
    const MipPlan plan = {{kind, &tools->srgb, {recipe->wraps[0], recipe->wraps[1]}},
                          .normals = recipe->slot == COOK_MAP_NORMAL,
                          .cut_out = sees_through(recipe, content) && facts->method == COOK_METHOD_CUT_OUT,
                          .coverage = content->alpha.coverage};
    Image mips[COOK_MAX_MIPS];
    mips_build(mips, &facts->record, image, &plan, worker);
    facts->spare_mips = detail_spare_mips(mips, facts->record.mip_count, worker->scratch);
    *payload = encode(&facts->record, mips, tools->cpu, arena, worker);
}

const char *texture_cook(TextureFacts *facts, Bytes *payload, ImageFile *file, const TextureRecipe *recipe,
                         const TextureTools *tools, Arena *arena, Worker *worker) {
    const char *why = image_has_blocks(file) ? image_load(file, worker->scratch) : NULL;
    if (why) {
        return why;
    }
    // Only BC5 is sure to be a normal map before it is decoded.
    Content content = content_of(false, is_bc5(file) ? BUMP_XY : BUMP_HEIGHT, recipe);
    if ((is_bc5(file) || is_opaque_bc1(file)) && copy_blocks(facts, payload, file, recipe, &content, arena)) {
        return NULL;
    }
    Image image;
    why = decode(&image, file, recipe, tools->cpu, worker);
    if (why) {
        return why;
    }
    content = content_of(image_has_alpha(image, file), bump_of(image, file, recipe), recipe);
    image = convert(image, recipe, &content, worker);
    if (sees_through(recipe, &content)) {
        content.alpha = alpha_survey(image, worker);
    }
    if (!copy_blocks(facts, payload, file, recipe, &content, arena)) {
        cook_texels(facts, payload, image, recipe, &content, tools, arena, worker);
    }
    return NULL;
}

Bytes texture_placeholder(Arena *arena) {
    enum {
        SIDE = 64,
        SQUARE = 8,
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
