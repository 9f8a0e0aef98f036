#include "source/image.h"

#include "base/text.h"
#include "source/image_dds.h"
#include "source/image_jpeg.h"
#include "source/image_stb.h"
#include "source/image_tga.h"

#include <assert.h>

// Offsets into the headers.
enum {
    PNG_FIRST_CHUNK = 12,
    PNG_WIDTH = 16,
    PNG_HEIGHT = 20,
    BMP_PIXEL_OFFSET = 10,
    BMP_INFO_SIZE = 14,
    BMP_BITS = 28,
    BMP_COMPRESSION = 30,
    BMP_HEADER_SIZE = 54,
};

enum {
    USUAL_HEADER_BYTES = 8 << 10,
    MOST_HEADER_BYTES = 32 << 20, // of thumbnails, profiles and the like, ahead of a JPEG's or a PNG's texels
};

static const char CUT_SHORT[] = "is cut short";
static const char UNREADABLE[] = "cannot be read";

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

// TGA has no signature.
static ImageKind kind_of(Bytes bytes) {
    return starts_with(bytes, (Signature)SIGNATURE("\x89PNG", NULL)) ? IMAGE_PNG
           : starts_with(bytes, (Signature)SIGNATURE("DDS ", NULL))  ? IMAGE_DDS
           : starts_with(bytes, (Signature)SIGNATURE("BM", NULL))    ? IMAGE_BMP
           : image_jpeg_start(bytes) != SIZE_MAX                     ? IMAGE_JPEG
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

static uint32_t big_endian_at(const uint8_t *bytes) {
    return __builtin_bswap32(image_field(bytes, 4));
}

// stb_image does not tell the size of a PNG that it finds too large.
static bool read_png_header(ImageFile *file, Arena *arena) {
    const Bytes bytes = file->bytes;
    if (bytes.size >= PNG_HEIGHT + 4 && memcmp(bytes.data + PNG_FIRST_CHUNK, "IHDR", 4) == 0) {
        file->width = big_endian_at(bytes.data + PNG_WIDTH);
        file->height = big_endian_at(bytes.data + PNG_HEIGHT);
    }
    return image_is_too_large(file) || image_stb_header(file, arena);
}

static const char *read_header(ImageFile *file, Arena *arena) {
    const Bytes bytes = file->bytes;
    file->kind = kind_of(bytes);
    switch (file->kind) {
    case IMAGE_DDS:
        return dds_open(file, arena);
    case IMAGE_JPEG:
        return image_jpeg_header(file, arena) ? NULL : why_damaged(IMAGE_JPEG);
    case IMAGE_PNG:
        return read_png_header(file, arena) ? NULL : why_damaged(IMAGE_PNG);
    case IMAGE_BMP:
        return why_bmp_unsupported(bytes)      ? why_bmp_unsupported(bytes)
               : image_stb_header(file, arena) ? NULL
                                               : why_damaged(IMAGE_BMP);
    default:
        return !image_stb_header(file, arena) ? why_unknown(bytes, arena)
               : bytes.size < TGA_HEADER_SIZE ? CUT_SHORT
                                              : NULL;
    }
}

// What has been read is never read again: it has been judged, and the file may since have changed.
static bool read_up_to(ImageFile *file, uint64_t end, Arena *arena) {
    const Bytes known = file->bytes;
    const size_t size = (size_t)(end < file->input.size ? end : file->input.size);
    if (size > known.size) {
        uint8_t *bytes = memcpy(arena_allocate(arena, size, 1), known.data, known.size);
        file->read_error = input_read(&file->input, known.size, bytes + known.size, size - known.size);
        file->bytes = (Bytes){bytes, size};
    }
    return !file->read_error;
}

const char *image_open(ImageFile *file, const Input *input, Arena *arena) {
    *file = (ImageFile){*input, .bytes = {(const uint8_t *)"", 0}};
    for (uint64_t end = USUAL_HEADER_BYTES; read_up_to(file, end, arena); end *= 8) {
        const char *why = read_header(file, arena);
        if (!why || (file->kind != IMAGE_JPEG && file->kind != IMAGE_PNG) || end >= input->size ||
            end >= MOST_HEADER_BYTES) {
            return why;
        }
    }
    return UNREADABLE;
}

const char *image_load(ImageFile *file, Arena *arena) {
    return read_up_to(file, IMAGE_MAX_FILE_BYTES, arena) ? NULL : UNREADABLE;
}

static bool bmp_is_whole(const ImageFile *file) {
    const uint64_t row_bits = (uint64_t)file->width * image_field(file->bytes.data + BMP_BITS, 2);
    const uint64_t pixels = (row_bits + 31) / 32 * 4 * (file->height - 1) + (row_bits + 7) / 8;
    return image_field(file->bytes.data + BMP_PIXEL_OFFSET, 4) + pixels <= file->bytes.size;
}

// stb_image makes up the missing part of a TGA or BMP. A short PNG or JPEG is found while decoding, but only once all
// that the header asks for is allocated, so those are held to the best ratio that their coding can reach.
static bool is_whole(const ImageFile *file) {
    const uint64_t texels = (uint64_t)file->width * file->height;
    switch (file->kind) {
    case IMAGE_TGA:
        return tga_is_whole(file);
    case IMAGE_BMP:
        return bmp_is_whole(file);
    case IMAGE_PNG:
        return texels / 8 / 1032 <= file->bytes.size;
    case IMAGE_JPEG:
        return texels / 64 / 8 <= file->bytes.size;
    default:
        return true; // dds_open has seen to it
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

static const char *decode_loaded(Image *image, const ImageFile *file, Arena *arena) {
    if (file->kind == IMAGE_DDS) {
        assert(file->dds.format == COOK_FORMAT_RGBA8);
        *image = dds_decode_plain(file, arena);
        return NULL;
    }
    if (file->kind == IMAGE_JPEG) {
        *image = image_create(file->width, file->height, arena);
        return image_jpeg_decode(*image, file, arena) ? NULL : why_damaged(IMAGE_JPEG);
    }
    return image_stb_decode(image, file, arena) ? NULL : why_damaged(file->kind);
}

static const char *decode_texels(Image *image, ImageFile *file, Cpu cpu, Worker *worker) {
    const bool streams = file->kind == IMAGE_TGA && tga_is_plain(file);
    if (!streams && image_load(file, worker->scratch)) {
        return UNREADABLE;
    }
    if (!is_whole(file)) {
        return CUT_SHORT;
    }
    if (!streams) {
        return decode_loaded(image, file, worker->scratch);
    }
    *image = image_create(file->width, file->height, worker->scratch);
    file->read_error = tga_read_plain(*image, file, cpu, worker);
    return file->read_error ? UNREADABLE : NULL;
}

const char *image_decode(Image *image, ImageFile *file, bool keep_zero_alpha, Cpu cpu, Worker *worker) {
    assert(!image_is_too_large(file));
    const char *why = decode_texels(image, file, cpu, worker);
    if (why) {
        return why;
    }
    if (file->kind == IMAGE_TGA) {
        tga_orient(*image, file);
    }
    if ((file->kind == IMAGE_TGA || file->kind == IMAGE_BMP) && !keep_zero_alpha) {
        replace_uniform_alpha(*image, 0, 255);
    } else if (file->kind == IMAGE_BMP && bmp_starts_clear(file)) {
        replace_uniform_alpha(*image, 255, 0); // stb_image has made it opaque unasked
    }
    return NULL;
}

// A PNG's clear colour and BC1's clear texels are not in the header.
bool image_has_alpha(Image image, const ImageFile *file) {
    return (file->has_alpha || (file->kind != IMAGE_TGA && file->kind != IMAGE_JPEG)) && !image_alpha_is(image, 255);
}
