#include "source/image_stb.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// stb_image passes its allocator no context. This is set for the length of one call.
static _Thread_local Arena *call_arena;

// A damaged JPEG leaves parts of its buffers unwritten, and they must not differ from one cook to the next.
static inline void *allocate(size_t size) {
    return arena_zeroed(call_arena, size, 1);
}

static inline void *reallocate(const void *block, size_t old_size, size_t size) {
    void *moved = arena_allocate(call_arena, size, 1);
    return block ? memcpy(moved, block, old_size < size ? old_size : size) : moved;
}

#define STBI_MALLOC(size) allocate(size)
#define STBI_REALLOC_SIZED(block, old_size, size) reallocate(block, old_size, size)
#define STBI_FREE(block) ((void)(block))
#define STBI_ASSERT(condition) ((void)0) // damaged files trip some of them
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>

static const char *failure(void) {
    return stbi_failure_reason() ? stbi_failure_reason() : "Corrupt image";
}

const char *image_stb_header(ImageFile *file, Arena *arena) {
    int width = 0;
    int height = 0;
    int channels = 0;
    call_arena = arena;
    if (file->bytes.size > INT_MAX) {
        return "Too large";
    }
    if (!stbi_info_from_memory(file->bytes.data, (int)file->bytes.size, &width, &height, &channels)) {
        return "Corrupt or unsupported header";
    }
    // A top-down BMP states a negative height.
    file->width = (uint32_t)width;
    file->height = (uint32_t)llabs(height);
    file->has_alpha = channels == 2 || channels == 4;
    return width > 0 && height != 0 ? NULL : "No pixels";
}

const char *image_stb_decode(Image *image, Bytes bytes, Arena *arena) {
    int width = 0;
    int height = 0;
    call_arena = arena;
    uint8_t *rgba = stbi_load_from_memory(bytes.data, (int)bytes.size, &width, &height, NULL, 4);
    *image = (Image){(uint32_t)width, (uint32_t)height, rgba};
    return rgba ? NULL : failure();
}
