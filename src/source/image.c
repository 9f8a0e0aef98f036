#include "source/image.h"

#include "base/text.h"
#include "source/image_dds.h"
#include "source/image_stb.h"

#include <assert.h>

// Offsets into the headers.
enum {
    TGA_ID_LENGTH = 0,
    TGA_HAS_PALETTE = 1,
    TGA_TYPE = 2,
    TGA_PALETTE_LENGTH = 5,
    TGA_PALETTE_BITS = 7,
    TGA_BITS = 16,
    TGA_DESCRIPTOR = 17,
    TGA_HEADER_SIZE = 18,
    BMP_PIXEL_OFFSET = 10,
    BMP_INFO_SIZE = 14,
    BMP_BITS = 28,
    BMP_COMPRESSION = 30,
    BMP_HEADER_SIZE = 54,
};

enum {
    TGA_TRUE_COLOUR = 2, // in the type
    TGA_RUN_LENGTH = 8,
    TGA_RIGHT_TO_LEFT = 16, // in the descriptor
    TGA_TOP_DOWN = 32,
};

static const char CUT_SHORT[] = "is cut short";

typedef struct Signature {
    const char *start;
    size_t size;
    const char *what;
} Signature;

#define SIGNATURE(start, what) \
    { start, sizeof(start) - 1, what }

static const Signature FOREIGN[] = {
    SIGNATURE("GIF8", "a GIF image"),
    SIGNATURE("8BPS", "a Photoshop document"),
    SIGNATURE("II*\0", "a TIFF image"),
    SIGNATURE("MM\0*", "a TIFF image"),
    SIGNATURE("RIFF", "a WebP image or an AVI film"),
    SIGNATURE("#?RADIANCE", "a Radiance HDR image"),
    SIGNATURE("v/1\1", "an OpenEXR image"),
    SIGNATURE("\xABKTX", "a KTX texture"),
    SIGNATURE("gimp xcf", "a GIMP document"),
    SIGNATURE("\x0A\x05\x01", "a PCX image"),
    SIGNATURE("\0\0\0\x0CjP", "a JPEG 2000 image"),
};

static bool starts_with(Bytes bytes, Signature signature) {
    return bytes.size >= signature.size && memcmp(bytes.data, signature.start, signature.size) == 0;
}

// Any JPEG marker may follow fill bytes, even the first.
static bool starts_as_jpeg(Bytes bytes) {
    size_t at = 0;
    while (at < bytes.size && bytes.data[at] == 0xFF) {
        at++;
    }
    return at > 0 && at < bytes.size && bytes.data[at] == 0xD8;
}

// TGA has no signature.
static ImageKind kind_of(Bytes bytes) {
    return starts_with(bytes, (Signature)SIGNATURE("\x89PNG", NULL)) ? IMAGE_PNG
           : starts_with(bytes, (Signature)SIGNATURE("DDS ", NULL))  ? IMAGE_DDS
           : starts_with(bytes, (Signature)SIGNATURE("BM", NULL))    ? IMAGE_BMP
           : starts_as_jpeg(bytes)                                   ? IMAGE_JPEG
                                                                     : IMAGE_TGA;
}

static const char *why_unknown(Bytes bytes, Arena *arena) {
    if (starts_with(bytes, (Signature)SIGNATURE("version https://git-lfs", NULL))) {
        return "is only a Git LFS pointer; run `git lfs pull` to fetch it";
    }
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++) {
        if (starts_with(bytes, FOREIGN[i])) {
            return text_format(arena, "is %s, which cook does not read", FOREIGN[i].what);
        }
    }
    return bytes.size ? "is not an image of a kind that cook reads" : "is empty";
}

static const char *why_damaged(ImageKind kind) {
    static const char *const REASONS[] = {
        [IMAGE_TGA] = "is a damaged TGA file",
        [IMAGE_PNG] = "is a PNG file that is damaged or cut short",
        [IMAGE_JPEG] =
            "is a JPEG file that is damaged, cut short, or of a rare kind (12-bit, lossless, arithmetic-coded)",
        [IMAGE_BMP] = "is a BMP file that is damaged or of a rare kind",
    };
    return REASONS[kind];
}

static const char *why_bmp_unsupported(Bytes bytes) {
    if (bytes.size < BMP_HEADER_SIZE) {
        return CUT_SHORT;
    }
    // stb_image loses the end of this header's palette.
    if (image_field(bytes.data + BMP_INFO_SIZE, 4) == 12) {
        return "is an OS/2 BMP, which cook does not read";
    }
    const uint32_t compression = image_field(bytes.data + BMP_COMPRESSION, 4);
    return compression == 1 || compression == 2 ? "is a run-length encoded BMP, which cook does not read" : NULL;
}

// stb_image 2.27 writes past its arrays for a Huffman table of more than 256 codes.
static bool huffman_tables_fit(Bytes bytes, size_t at, size_t end) {
    while (at < end) {
        size_t codes = 0;
        for (size_t length = 1; length <= 16 && at + length < bytes.size; length++) {
            codes += bytes.data[at + length];
        }
        if (codes > 256) {
            return false;
        }
        at += 17 + codes;
    }
    return true;
}

static bool jpeg_is_safe(Bytes bytes) {
    enum {
        HUFFMAN_TABLES = 0xC4,
        FIRST_RESTART = 0xD0,
        END_OF_IMAGE = 0xD9
    };
    for (size_t at = 0; at + 4 < bytes.size;) {
        const uint8_t *marker = memchr(bytes.data + at, 0xFF, bytes.size - 4 - at);
        if (!marker || marker[1] == END_OF_IMAGE) {
            break;
        }
        at = (size_t)(marker - bytes.data) + 1;
        const bool has_length =
            marker[1] && marker[1] != 0xFF && (marker[1] < FIRST_RESTART || marker[1] > END_OF_IMAGE);
        if (has_length) {
            const size_t end = at + 1 + ((size_t)marker[2] << 8 | marker[3]);
            if (marker[1] == HUFFMAN_TABLES && !huffman_tables_fit(bytes, at + 3, end)) {
                return false;
            }
            at = end;
        }
    }
    return true;
}

const char *image_open(ImageFile *file, Bytes bytes, Arena *arena) {
    *file = (ImageFile){.bytes = bytes, .kind = kind_of(bytes)};
    if (file->kind == IMAGE_DDS) {
        return dds_open(file, arena);
    }
    if (file->kind == IMAGE_BMP && why_bmp_unsupported(bytes)) {
        return why_bmp_unsupported(bytes);
    }
    if ((file->kind == IMAGE_JPEG && !jpeg_is_safe(bytes)) || !image_stb_header(file, arena)) {
        return file->kind == IMAGE_TGA ? why_unknown(bytes, arena) : why_damaged(file->kind);
    }
    return file->kind == IMAGE_TGA && bytes.size < TGA_HEADER_SIZE ? CUT_SHORT : NULL;
}

static bool tga_is_whole(const ImageFile *file) {
    const uint8_t *bytes = file->bytes.data;
    const uint64_t texel_size = (bytes[TGA_BITS] + 7U) / 8;
    uint64_t at = TGA_HEADER_SIZE + bytes[TGA_ID_LENGTH];
    if (bytes[TGA_HAS_PALETTE]) {
        at += image_field(bytes + TGA_PALETTE_LENGTH, 2) * ((bytes[TGA_PALETTE_BITS] + 7U) / 8);
    }
    uint64_t left = (uint64_t)file->width * file->height;
    while (bytes[TGA_TYPE] & TGA_RUN_LENGTH && left && at < file->bytes.size) {
        const uint64_t stated = (bytes[at] & 127U) + 1;
        const uint64_t count = stated < left ? stated : left;
        at += 1 + (bytes[at] & 128U ? 1 : count) * texel_size;
        left -= count;
    }
    return at + left * texel_size <= file->bytes.size;
}

static bool bmp_is_whole(const ImageFile *file) {
    const uint64_t row_bits = (uint64_t)file->width * image_field(file->bytes.data + BMP_BITS, 2);
    const uint64_t pixels = (row_bits + 31) / 32 * 4 * (file->height - 1) + (row_bits + 7) / 8;
    return image_field(file->bytes.data + BMP_PIXEL_OFFSET, 4) + pixels <= file->bytes.size;
}

// stb_image makes up the missing part of a TGA or BMP. It finds a short PNG or JPEG itself, but only once it has
// allocated all that the header asks for, so those are held to the best ratio that their coding can reach.
static bool is_whole(const ImageFile *file) {
    const uint64_t texels = (uint64_t)file->width * file->height;
    switch (file->kind) {
    case IMAGE_TGA:
        return tga_is_whole(file);
    case IMAGE_BMP:
        return bmp_is_whole(file);
    case IMAGE_PNG:
        return texels / 8 / 1032 <= file->bytes.size;
    default:
        return texels / 64 / 8 <= file->bytes.size;
    }
}

static bool is_plain_tga(const ImageFile *file) {
    const uint8_t *bytes = file->bytes.data;
    return file->kind == IMAGE_TGA && !bytes[TGA_HAS_PALETTE] && bytes[TGA_TYPE] == TGA_TRUE_COLOUR &&
           bytes[TGA_BITS] >= 24;
}

// The commonest and largest files of all. stb_image makes three passes and two copies where this makes one.
static Image decode_plain_tga(const ImageFile *file, Arena *arena) {
    const uint8_t *bytes = file->bytes.data;
    const Image image = image_create(file->width, file->height, arena);
    const size_t texel_size = bytes[TGA_BITS] / 8;
    const uint32_t opaque = texel_size == 3 ? 0xFF000000 : 0;
    // Each word is read so that it ends where its texel does, and never past the file's end.
    const uint8_t *from = bytes + TGA_HEADER_SIZE + bytes[TGA_ID_LENGTH] + texel_size - 4;
    for (uint32_t y = 0; y < image.height; y++) {
        uint8_t *row = image_at(image, 0, bytes[TGA_DESCRIPTOR] & TGA_TOP_DOWN ? y : image.height - 1 - y);
        for (size_t x = 0; x < image.width; x++, from += texel_size) {
            uint32_t word;
            memcpy(&word, from, 4);
            word = __builtin_bswap32(word);
            word = opaque ? word | opaque : word >> 8 | word << 24;
            memcpy(row + 4 * x, &word, 4);
        }
    }
    return image;
}

static void mirror_rows(Image image) {
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width / 2; x++) {
            uint8_t *left = image_at(image, x, y);
            uint8_t *right = image_at(image, image.width - 1 - x, y);
            uint8_t held[4];
            memcpy(held, left, 4);
            memcpy(left, right, 4);
            memcpy(right, held, 4);
        }
    }
}

bool image_alpha_is(Image image, uint8_t alpha) {
    for (uint32_t y = 0; y < image.height; y++) {
        const uint8_t *row = image_at(image, 0, y);
        int differences = 0;
        for (size_t x = 0; x < image.width; x++) {
            differences |= image_alpha_of(row + 4 * x) ^ alpha;
        }
        if (differences) {
            return false;
        }
    }
    return true;
}

void image_set_alpha(Image image, uint8_t alpha) {
    for (size_t i = 0; i < image_texel_count(image); i++) {
        image.rgba[4 * i + 3] = alpha;
    }
}

static void replace_uniform_alpha(Image image, uint8_t from, uint8_t to) {
    if (image_alpha_is(image, from)) {
        image_set_alpha(image, to);
    }
}

static bool bmp_starts_clear(const ImageFile *file) {
    const uint8_t *bytes = file->bytes.data;
    return image_field(bytes + BMP_BITS, 2) == 32 && image_field(bytes + BMP_COMPRESSION, 4) == 0 &&
           bytes[image_field(bytes + BMP_PIXEL_OFFSET, 4) + 3] == 0;
}

const char *image_decode(Image *image, const ImageFile *file, bool keep_zero_alpha, Arena *arena) {
    if ((uint64_t)file->width * file->height > IMAGE_MAX_TEXELS) {
        return "has too many pixels";
    }
    if (file->kind == IMAGE_DDS) {
        assert(file->dds.format == COOK_FORMAT_RGBA8);
        *image = dds_decode_plain(file, arena);
        return NULL;
    }
    if (!is_whole(file)) {
        return CUT_SHORT;
    }
    if (is_plain_tga(file)) {
        *image = decode_plain_tga(file, arena);
    } else if (!image_stb_decode(image, file, arena)) {
        return why_damaged(file->kind);
    }
    // stb_image follows only the vertical half of a TGA's origin.
    if (file->kind == IMAGE_TGA && file->bytes.data[TGA_DESCRIPTOR] & TGA_RIGHT_TO_LEFT) {
        mirror_rows(*image);
    }
    if ((file->kind == IMAGE_TGA || file->kind == IMAGE_BMP) && !keep_zero_alpha) {
        replace_uniform_alpha(*image, 0, 255);
    } else if (file->kind == IMAGE_BMP && bmp_starts_clear(file)) {
        replace_uniform_alpha(*image, 255, 0); // stb_image has made it opaque unasked
    }
    return NULL;
}
