#include "source/image_tga.h"

#include "base/cpu_variant.h"
#include "base/vector.h"

#include <stdatomic.h>

// Offsets into the header.
enum {
    ID_LENGTH = 0,
    HAS_PALETTE = 1,
    TYPE = 2,
    PALETTE_LENGTH = 5,
    PALETTE_BITS = 7,
    BITS = 16,
    DESCRIPTOR = 17,
};

enum {
    TRUE_COLOUR = 2, // in the type
    RUN_LENGTH = 8,
    RIGHT_TO_LEFT = 16, // in the descriptor
    TOP_DOWN = 32,
};

enum {
    WINDOW_TEXELS = 1 << 16, // whose bytes stay in the second-level cache
    WINDOWS_IN_A_JOB = 8,    // so that two threads seldom fault on one huge page
};

bool tga_is_plain(const ImageFile *file) {
    const uint8_t *header = file->bytes.data;
    return !header[HAS_PALETTE] && header[TYPE] == TRUE_COLOUR && header[BITS] >= 24;
}

bool tga_is_whole(const ImageFile *file) {
    const uint8_t *bytes = file->bytes.data;
    const uint64_t texel_size = (bytes[BITS] + 7U) / 8;
    uint64_t at = TGA_HEADER_SIZE + bytes[ID_LENGTH];
    if (bytes[HAS_PALETTE]) {
        at += image_field(bytes + PALETTE_LENGTH, 2) * ((bytes[PALETTE_BITS] + 7U) / 8);
    }
    uint64_t left = (uint64_t)file->width * file->height;
    while (bytes[TYPE] & RUN_LENGTH && left && at < file->bytes.size) {
        const uint64_t stated = (bytes[at] & 127U) + 1;
        const uint64_t count = stated < left ? stated : left;
        at += 1 + (bytes[at] & 128U ? 1 : count) * texel_size;
        left -= count;
    }
    return at + left * texel_size <= file->input.size;
}

static void convert_row(uint8_t *restrict row, const uint8_t *from, size_t width, size_t texel_size) {
    if (texel_size == 4) {
        for (size_t x = 0; x < width; x++) {
            uint32_t word;
            memcpy(&word, from + 4 * x, 4);
            word = (word & 0xFF00FF00) | (word >> 16 & 0xFF) | (word & 0xFF) << 16;
            memcpy(row + 4 * x, &word, 4);
        }
        return;
    }
    for (size_t x = 0; x < width; x++) {
        row[4 * x] = from[3 * x + 2];
        row[4 * x + 1] = from[3 * x + 1];
        row[4 * x + 2] = from[3 * x];
        row[4 * x + 3] = 255;
    }
}
CPU_BUILD_VARIANT(convert_row, (uint8_t *restrict row, const uint8_t *from, size_t width, size_t texel_size),
                  (row, from, width, texel_size))

typedef struct Reading {
    Image image;
    const ImageFile *file;
    Cpu cpu;
    uint32_t window_rows;
    atomic_int error;
} Reading;

static void read_rows(void *context, size_t index, Worker *worker) {
    Reading *reading = context;
    const Image image = reading->image;
    const uint8_t *header = reading->file->bytes.data;
    const size_t texel_size = header[BITS] / 8;
    const size_t pitch = image.width * texel_size;
    uint8_t *window = arena_allocate(worker->scratch, reading->window_rows, pitch);
    uint32_t y = (uint32_t)index * WINDOWS_IN_A_JOB * reading->window_rows;
    for (const uint32_t end = min_u32(y + WINDOWS_IN_A_JOB * reading->window_rows, image.height); y < end;) {
        const uint32_t count = min_u32(end - y, reading->window_rows);
        const int error =
            input_read(&reading->file->input, TGA_HEADER_SIZE + header[ID_LENGTH] + y * pitch, window, count * pitch);
        if (error) {
            reading->error = error;
            return;
        }
        for (uint32_t i = 0; i < count; i++, y++) {
            uint8_t *row = image_at(image, 0, header[DESCRIPTOR] & TOP_DOWN ? y : image.height - 1 - y);
            CPU_VARIANT(convert_row, reading->cpu)(row, window + i * pitch, image.width, texel_size);
        }
    }
}

int tga_read_plain(Image image, const ImageFile *file, Cpu cpu, Worker *worker) {
    Reading reading = {image, file, cpu, min_u32(WINDOW_TEXELS / image.width, image.height), 0};
    const uint32_t job_rows = WINDOWS_IN_A_JOB * reading.window_rows;
    jobs_run(worker, (image.height + job_rows - 1) / job_rows, read_rows, &reading);
    return reading.error;
}

void tga_orient(Image image, const ImageFile *file) {
    for (uint32_t y = 0; file->bytes.data[DESCRIPTOR] & RIGHT_TO_LEFT && y < image.height; y++) {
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
