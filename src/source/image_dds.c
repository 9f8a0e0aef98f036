#include "source/image_dds.h"

#include "base/text.h"
#include "base/vector.h"
#include "runtime/texture_codec.h"

#include <string.h>

typedef struct DdsHeader {
    char magic[4];
    uint32_t size, flags, height, width, pitch, depth, mip_count, reserved[11];
    uint32_t format_size, format_flags;
    char code[4];
    uint32_t bits, masks[4];
    uint32_t caps[4], unused;
    // Only when the code is "DX10".
    uint32_t dxgi_format, dimension, cube_flags, array_size, alpha_mode;
} DdsHeader;

enum {
    OLD_HEADER_SIZE = offsetof(DdsHeader, dxgi_format),
    FLAGS_REQUIRED = 0x1007,
    FLAG_PITCH = 0x8,
    FLAG_MIP_COUNT = 0x20000,
    FLAG_LINEAR_SIZE = 0x80000,
    FORMAT_ALPHA = 0x1,
    FORMAT_ALPHA_ONLY = 0x2,
    FORMAT_CODE = 0x4,
    FORMAT_RGB = 0x40,
    FORMAT_LUMINANCE = 0x20000,
    CAPS_TEXTURE = 0x1000,
    CAPS_MIPS = 0x400008,
    CAPS2_CUBE = 0x200,
    CAPS2_VOLUME = 0x200000,
    DIMENSION_2D = 3,
    DXGI_CUBE = 0x4,
    ALPHA_MODE_MASK = 7,
    ALPHA_PREMULTIPLIED = 2,
};

// DXGI numbers each of these as TYPELESS, UNORM and then, but for BC5, UNORM_SRGB.
static const struct {
    uint32_t dxgi_unorm;
    char codes[2][5];
} FORMATS[] = {
    [COOK_FORMAT_RGBA8] = {28, {""}},   [COOK_FORMAT_BC1] = {71, {"DXT1"}},         [COOK_FORMAT_BC2] = {74, {"DXT3"}},
    [COOK_FORMAT_BC3] = {77, {"DXT5"}}, [COOK_FORMAT_BC5] = {83, {"ATI2", "BC5U"}}, [COOK_FORMAT_BC7] = {98, {""}},
};

static const char *unsupported(const char *what, Arena *arena) {
    return text_format(arena, "is a DDS file of %s, which cook does not read", what);
}

static const char *name_dxgi_format(uint32_t number, Arena *arena) {
    const char *kind = number >= 79 && number <= 81   ? "BC4"
                       : number == 84                 ? "signed BC5"
                       : number >= 94 && number <= 96 ? "BC6H"
                       : number >= 1 && number <= 14  ? "more than 8 bits a channel"
                                                      : "an uncommon layout";
    return text_format(arena, "%s (DXGI format %u)", kind, number);
}

static const char *name_code(const char code[4], Arena *arena) {
    const uint32_t number = image_field((const uint8_t *)code, 4);
    if (number < 256) {
        return text_format(arena, "wide or floating-point channels (D3DFORMAT %u)", number);
    }
    const char *kind = !memcmp(code, "ATI1", 4) || !memcmp(code, "BC4", 3)    ? " (BC4)"
                       : !memcmp(code, "DXT2", 4) || !memcmp(code, "DXT4", 4) ? " (premultiplied alpha)"
                                                                              : "";
    return text_format(arena, "format %s%s", text_printable(arena, text_format(arena, "%.4s", code)), kind);
}

static void set_layout(ImageFile *file, uint32_t bits, uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    file->dds.texel_size = bits / 8;
    memcpy(file->dds.masks, (uint32_t[]){red, green, blue, alpha}, sizeof file->dds.masks);
}

static const char *read_dxgi_format(ImageFile *file, const DdsHeader *header, Arena *arena) {
    enum {
        BGRA = 87,
        BGRX = 88,
        FIRST_BGRA = 90,
        FIRST_BGRX = 92
    };
    const uint32_t number = header->dxgi_format;
    if (header->dimension != DIMENSION_2D || header->array_size > 1 || header->cube_flags & DXGI_CUBE) {
        return unsupported("a cube map, a volume or an array", arena);
    }
    if ((header->alpha_mode & ALPHA_MODE_MASK) == ALPHA_PREMULTIPLIED) {
        return unsupported("premultiplied alpha", arena);
    }
    const bool is_bgra = number == BGRA || number - FIRST_BGRA < 2;
    if (is_bgra || number == BGRX || number - FIRST_BGRX < 2) {
        set_layout(file, 32, 0xFF0000, 0xFF00, 0xFF, is_bgra ? 0xFF000000 : 0);
        return NULL;
    }
    for (CookFormat format = 0; format < COUNT_OF(FORMATS); format++) {
        if (number - (FORMATS[format].dxgi_unorm - 1) < (format == COOK_FORMAT_BC5 ? 2 : 3)) {
            file->dds.format = format;
            set_layout(file, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000);
            return NULL;
        }
    }
    return unsupported(name_dxgi_format(number, arena), arena);
}

static const char *read_old_format(ImageFile *file, const DdsHeader *header, Arena *arena) {
    const uint32_t flags = header->format_flags;
    if (flags & FORMAT_CODE) {
        for (CookFormat format = 0; format < COUNT_OF(FORMATS) && header->code[0]; format++) {
            if (!memcmp(header->code, FORMATS[format].codes[0], 4) ||
                !memcmp(header->code, FORMATS[format].codes[1], 4)) {
                file->dds.format = format;
                return NULL;
            }
        }
        return unsupported(name_code(header->code, arena), arena);
    }
    if (!(flags & (FORMAT_RGB | FORMAT_LUMINANCE | FORMAT_ALPHA_ONLY)) || !header->bits || header->bits % 8 ||
        header->bits > 32) {
        return unsupported("palette, signed or YUV texels", arena);
    }
    const uint32_t *masks = header->masks;
    const bool grey = flags & FORMAT_LUMINANCE;
    set_layout(file, header->bits, masks[0], masks[grey ? 0 : 1], masks[grey ? 0 : 2],
               flags & (FORMAT_ALPHA | FORMAT_ALPHA_ONLY) ? masks[3] : 0);
    return NULL;
}

// Only blocks keep their mips, so only they need them.
static uint64_t promised_size(const ImageFile *file) {
    if (file->dds.format == COOK_FORMAT_RGBA8) {
        return (uint64_t)file->width * file->height * file->dds.texel_size;
    }
    const CookTexture texture = image_dds_texture(file);
    return cook_texture_size(&texture);
}

const char *dds_open(ImageFile *file, Arena *arena) {
    DdsHeader header = {0};
    memcpy(&header, file->bytes.data, file->bytes.size < sizeof header ? file->bytes.size : sizeof header);
    const bool extended = header.format_flags & FORMAT_CODE && !memcmp(header.code, "DX10", 4);
    file->dds.offset = extended ? sizeof header : OLD_HEADER_SIZE;
    if (file->bytes.size < file->dds.offset) {
        return "is cut short";
    }
    file->width = header.width;
    file->height = header.height;
    if (header.size == OLD_HEADER_SIZE - 4 && image_is_too_large(file)) {
        return NULL; // for the caller to refuse by its size
    }
    if (header.size != OLD_HEADER_SIZE - 4 || !header.width || !header.height || header.width > UINT16_MAX ||
        header.height > UINT16_MAX) {
        return "is a DDS file whose header is damaged";
    }
    if (header.caps[1] & (CAPS2_CUBE | CAPS2_VOLUME)) {
        return unsupported(header.caps[1] & CAPS2_CUBE ? "a cube map" : "a volume", arena);
    }
    const char *why = extended ? read_dxgi_format(file, &header, arena) : read_old_format(file, &header, arena);
    if (why) {
        return why;
    }
    const CookFormat format = file->dds.format;
    const bool has_mips = header.mip_count && (header.flags & FLAG_MIP_COUNT || header.caps[0] & CAPS_MIPS);
    file->has_alpha =
        format == COOK_FORMAT_RGBA8 ? file->dds.masks[3] != 0 : format != COOK_FORMAT_BC1 && format != COOK_FORMAT_BC5;
    file->dds.mip_count = has_mips ? min_u32(header.mip_count, cook_full_mip_count(header.width, header.height)) : 1;
    return promised_size(file) > file->input.size - file->dds.offset ? "is cut short" : NULL;
}

Image dds_decode_plain(const ImageFile *file, Arena *arena) {
    const Image image = image_create(file->width, file->height, arena);
    const uint32_t *masks = file->dds.masks;
    const bool has_colour = masks[0] | masks[1] | masks[2];
    int shifts[4];
    double scales[4];
    double defaults[4];
    for (int c = 0; c < 4; c++) {
        shifts[c] = masks[c] ? __builtin_ctz(masks[c]) : 0;
        scales[c] = masks[c] ? 255.0 / (masks[c] >> shifts[c]) : 0;
        defaults[c] = !masks[c] && (c == 3 || !has_colour) ? 255 : 0.5;
    }
    const uint8_t *from = file->bytes.data + file->dds.offset;
    for (size_t i = 0; i < image_texel_count(image); i++, from += file->dds.texel_size) {
        const uint32_t texel = image_field(from, file->dds.texel_size);
        for (int c = 0; c < 4; c++) {
            image.rgba[4 * i + c] = (uint8_t)(((texel & masks[c]) >> shifts[c]) * scales[c] + defaults[c]);
        }
    }
    return image;
}

// BC1 to BC3 get the old header, which every tool reads, though it cannot say sRGB.
Bytes dds_header(const CookTexture *texture, Arena *arena) {
    const bool plain = texture->format == COOK_FORMAT_RGBA8;
    const bool extended = plain || texture->format > COOK_FORMAT_BC3;
    const CookMip top = cook_mip_shape(texture, 0);
    DdsHeader header = {
        .magic = {'D', 'D', 'S', ' '},
        .size = OLD_HEADER_SIZE - 4,
        .flags = FLAGS_REQUIRED | FLAG_MIP_COUNT | (plain ? FLAG_PITCH : FLAG_LINEAR_SIZE),
        .height = texture->height,
        .width = texture->width,
        .pitch = plain ? top.row_pitch : top.size,
        .mip_count = texture->mip_count,
        .format_size = 32,
        .format_flags = FORMAT_CODE,
        .caps = {CAPS_TEXTURE | (texture->mip_count > 1 ? CAPS_MIPS : 0)},
        .dxgi_format = FORMATS[texture->format].dxgi_unorm + (texture->flags & COOK_TEXTURE_SRGB ? 1 : 0),
        .dimension = DIMENSION_2D,
        .array_size = 1,
    };
    memcpy(header.code, extended ? "DX10" : FORMATS[texture->format].codes[0], sizeof header.code);
    return (Bytes){arena_copy(arena, &header, 1, sizeof header), extended ? sizeof header : OLD_HEADER_SIZE};
}
