#include "source/image_stb.h"

#include <libdeflate.h>
#include <limits.h>
#include <stdlib.h>

// stb_image passes its allocator no context. This is set for the length of one call.
static _Thread_local struct {
    Arena *arena;
    size_t spare; // room for a PNG's rows beyond their plain size
    size_t most_joined;
} call;

// Only the joined data of a PNG grows, by doubling. So it never has to move, and a chunk's length cannot ask for more
// than the file could hold.
__attribute__((unused)) static void *reallocate(void *block, size_t size) {
    return size > call.most_joined ? NULL : block ? block : arena_allocate(call.arena, call.most_joined, 1);
}

#define STBI_MALLOC(size) arena_allocate(call.arena, size, 1)
#define STBI_REALLOC_SIZED(block, old_size, size) reallocate(block, size)
#define STBI_FREE(block) ((void)(block))
#define STBI_ASSERT(condition) ((void)0) // damaged files trip some of them
#define STBI_ONLY_BMP
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_ZLIB
#define STBI_NO_FAILURE_STRINGS
// The analyser is shown only the declarations, since the rest is not ours to mend.
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-value"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>

static void free_decompressor(void *decompressor) {
    libdeflate_free_decompressor(decompressor);
}

// Stands in for stb_image's own inflate: libdeflate is three times as fast, and tests the checksum. stb_image's guess
// is the size of the rows, but for the few bytes that interlacing adds to each.
STBIDEF char *stbi_zlib_decode_malloc_guesssize_headerflag(const char *buffer, int len, int initial_size, int *outlen,
                                                           int parse_header) {
    struct libdeflate_decompressor *decompressor =
        arena_defer(call.arena, free_decompressor, libdeflate_alloc_decompressor());
    const size_t capacity = (size_t)(unsigned)initial_size + call.spare;
    char *rows = arena_allocate(call.arena, capacity, 1);
    size_t size = 0;
    const enum libdeflate_result result = (parse_header ? libdeflate_zlib_decompress : libdeflate_deflate_decompress)(
        decompressor, buffer, (size_t)len, rows, capacity, &size);
    *outlen = (int)size;
    return result == LIBDEFLATE_SUCCESS && size <= INT_MAX ? rows : NULL;
}

bool image_stb_header(ImageFile *file, Arena *arena) {
    int width = 0;
    int height = 0;
    int channels = 0;
    call.arena = arena;
    if (!stbi_info_from_memory(file->bytes.data, (int)file->bytes.size, &width, &height, &channels)) {
        return false;
    }
    // A top-down BMP states a negative height.
    file->width = (uint32_t)width;
    file->height = (uint32_t)llabs(height);
    file->has_alpha = channels == 2 || channels == 4;
    return width > 0 && height != 0;
}

bool image_stb_decode(Image *image, const ImageFile *file, Arena *arena) {
    int width = 0;
    int height = 0;
    call.arena = arena;
    call.most_joined = 2 * file->bytes.size + 4096;
    call.spare = (size_t)file->height * 4 + 4096;
    uint8_t *rgba = stbi_load_from_memory(file->bytes.data, (int)file->bytes.size, &width, &height, NULL, 4);
    *image = (Image){(uint32_t)width, (uint32_t)height, rgba};
    return rgba != NULL;
}
