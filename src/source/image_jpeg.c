#include "source/image_jpeg.h"

#include "base/guard.h"
#include "base/vector.h"

#include <setjmp.h>
#include <stdio.h> // jpeglib.h needs it first

#include <jpeglib.h>

#include <jerror.h>

enum {
    MOST_SCANS = 256, // real files have about ten, and each costs a pass over the image however few bytes it has
    ROWS_AT_ONCE = 16,
};

typedef struct Decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    bool has_one_scan;
} Decoder;

_Noreturn static void give_up(j_common_ptr common) {
    if (common->err->msg_code == JERR_OUT_OF_MEMORY) {
        guard_out_of_memory();
    }
    longjmp(((Decoder *)common)->escape, 1);
}

// After any other warning, libjpeg would make up a part of the picture.
static bool is_harmless(const Decoder *decoder, int warning) {
    // A scan that lacks more than the final marker draws a second warning.
    return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR || warning == JWRN_ADOBE_XFORM ||
           warning == JWRN_NOT_SEQUENTIAL || (warning == JWRN_JPEG_EOF && decoder->has_one_scan);
}

static void heed(j_common_ptr common, int level) {
    if (level < 0 && !is_harmless((const Decoder *)common, common->err->msg_code)) {
        give_up(common);
    }
}

static void limit_scans(j_common_ptr common) {
    if (((const Decoder *)common)->jpeg.input_scan_number > MOST_SCANS) {
        give_up(common);
    }
}

static void destroy(void *decoder) {
    jpeg_destroy_decompress(&((Decoder *)decoder)->jpeg);
}

static Decoder *decoder_create(Arena *arena) {
    Decoder *decoder = arena_defer(arena, destroy, ARENA_ZEROED(arena, Decoder, 1));
    decoder->jpeg.err = jpeg_std_error(&decoder->errors);
    decoder->errors.error_exit = give_up;
    decoder->errors.emit_message = heed;
    decoder->progress.progress_monitor = limit_scans;
    return decoder;
}

size_t image_jpeg_start(Bytes bytes) {
    size_t at = 0;
    while (at < bytes.size && bytes.data[at] == 0xFF) {
        at++;
    }
    return at > 0 && at < bytes.size && bytes.data[at] == 0xD8 ? at - 1 : SIZE_MAX;
}

static void read_header(Decoder *decoder, Bytes bytes) {
    const size_t start = image_jpeg_start(bytes);
    jpeg_create_decompress(&decoder->jpeg);
    jpeg_mem_src(&decoder->jpeg, bytes.data + start, (unsigned long)(bytes.size - start));
    jpeg_read_header(&decoder->jpeg, TRUE);
}

static bool try_header(Decoder *decoder, Bytes bytes) {
    if (setjmp(decoder->escape)) {
        return decoder->errors.msg_code == JERR_IMAGE_TOO_BIG; // which the caller has better words for
    }
    read_header(decoder, bytes);
    return !decoder->jpeg.arith_code; // not every build of the library reads it
}

bool image_jpeg_header(ImageFile *file, Arena *arena) {
    Decoder *decoder = decoder_create(arena);
    const bool readable = try_header(decoder, file->bytes);
    file->width = decoder->jpeg.image_width;
    file->height = decoder->jpeg.image_height;
    return readable;
}

// Photoshop stores each ink as the light that it leaves.
static void inks_to_rgba(Image image) {
    for (size_t i = 0; i < image_texel_count(image); i++) {
        uint8_t *texel = image.rgba + 4 * i;
        for (int c = 0; c < 3; c++) {
            texel[c] = (uint8_t)((texel[c] * texel[3] + 127) / 255);
        }
        texel[3] = 255;
    }
}

static void read_rows(Decoder *decoder, Image image) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    const bool has_inks = jpeg->out_color_space == JCS_CMYK;
    decoder->has_one_scan = !jpeg_has_multiple_scans(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    // Each build of this method gives the same bytes, unless damage makes it overflow. Smoothing differs by version.
    jpeg->dct_method = JDCT_ISLOW;
    jpeg->do_block_smoothing = FALSE;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < image.height) {
        const uint32_t count = min_u32(image.height - jpeg->output_scanline, ROWS_AT_ONCE);
        JSAMPROW rows[ROWS_AT_ONCE];
        for (uint32_t i = 0; i < count; i++) {
            rows[i] = image_at(image, 0, jpeg->output_scanline + i);
        }
        jpeg_read_scanlines(jpeg, rows, count);
    }
    if (has_inks) {
        inks_to_rgba(image);
    }
}

static bool try_decode(Decoder *decoder, Image image, Bytes bytes) {
    if (setjmp(decoder->escape)) {
        return false;
    }
    read_header(decoder, bytes);
    read_rows(decoder, image);
    return true;
}

bool image_jpeg_decode(Image image, const ImageFile *file, Arena *arena) {
    const ArenaMark mark = arena_mark(arena);
    const bool decoded = try_decode(decoder_create(arena), image, file->bytes);
    arena_rewind(arena, mark);
    return decoded;
}
