#include "report/data_uri.h"

#include "base/guard.h"
#include "texture/png.h"

#include <stdio.h>

#include <jpeglib.h>

enum {
    JPEG_QUALITY = 82,
    JPEG_FIRST_BYTES = 16 << 10,
};

typedef struct JpegWriter {
    struct jpeg_compress_struct library; // first, so that a callback can find the rest
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    Arena *arena;
    LIST(uint8_t) file;
} JpegWriter;

// The settings are our own, so only an allocation can fail.
static void on_error(j_common_ptr library) {
    (void)library;
    guard_out_of_memory();
}

static boolean grow_file(j_compress_ptr library) {
    JpegWriter *writer = (JpegWriter *)library;
    writer->file.count = writer->file.capacity;
    LIST_RESERVE(writer->arena, &writer->file, JPEG_FIRST_BYTES);
    writer->destination.next_output_byte = LIST_END(&writer->file);
    writer->destination.free_in_buffer = writer->file.capacity - writer->file.count;
    return TRUE;
}

static void start_file(j_compress_ptr library) {
    grow_file(library);
}

static void end_file(j_compress_ptr library) {
    JpegWriter *writer = (JpegWriter *)library;
    writer->file.count = (uint32_t)(writer->destination.next_output_byte - writer->file.items);
}

static void destroy_writer(void *library) {
    jpeg_destroy_compress(library);
}

static Bytes jpeg_encode(Image image, Arena *arena) {
    JpegWriter *writer = arena_defer(arena, destroy_writer, ARENA_ZEROED(arena, JpegWriter, 1));
    writer->arena = arena;
    writer->destination = (struct jpeg_destination_mgr){
        .init_destination = start_file, .empty_output_buffer = grow_file, .term_destination = end_file};
    j_compress_ptr library = &writer->library;
    library->err = jpeg_std_error(&writer->errors);
    writer->errors.error_exit = on_error;
    jpeg_create_compress(library);
    library->dest = &writer->destination;
    library->image_width = image.width;
    library->image_height = image.height;
    library->input_components = 4;
    library->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(library);
    jpeg_set_quality(library, JPEG_QUALITY, TRUE);
    jpeg_start_compress(library, TRUE);
    for (uint32_t y = 0; y < image.height; y++) {
        jpeg_write_scanlines(library, &(JSAMPROW){image_at(image, 0, y)}, 1);
    }
    jpeg_finish_compress(library);
    return (Bytes){writer->file.items, writer->file.count};
}

// libxml2's base64 passes each character through its output layers on its own, which is far slower.
static Bytes uri_of(const char *start, Bytes file, Arena *arena) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t start_size = strlen(start);
    const size_t size = start_size + (file.size + 2) / 3 * 4;
    uint8_t *uri = ARENA_ARRAY(arena, uint8_t, size + 1);
    uint8_t *out = (uint8_t *)memcpy(uri, start, start_size + 1) + start_size;
    for (size_t i = 0; i < file.size; i += 3, out += 4) {
        const uint8_t *in = file.data + i;
        const size_t left = file.size - i;
        const uint32_t bits = (uint32_t)in[0] << 16 | (left > 1 ? (uint32_t)in[1] << 8 : 0) | (left > 2 ? in[2] : 0);
        out[0] = DIGITS[bits >> 18];
        out[1] = DIGITS[bits >> 12 & 63];
        out[2] = left > 1 ? DIGITS[bits >> 6 & 63] : '=';
        out[3] = left > 2 ? DIGITS[bits & 63] : '=';
    }
    return (Bytes){uri, size};
}

Bytes data_uri_of_image(Image image, Arena *scratch, Arena *arena) {
    return image_alpha_is(image, 255) ? uri_of("data:image/jpeg;base64,", jpeg_encode(image, scratch), arena)
                                      : uri_of("data:image/png;base64,", png_encode(image, scratch), arena);
}
