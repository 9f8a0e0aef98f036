// Reads any bytes as a TGA, PNG, JPEG or BMP: the checks around the libraries must keep them within their buffers.
#include "source/image.h"

#include <stdlib.h>

enum {
    MOST_TEXELS = 256 * 256, // more would only be slower
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_create(NULL);
    const Input input = input_of_bytes("fuzz", (Bytes){data, size});
    ImageFile file;
    Image image;
    if (!image_open(&file, &input, arena) && file.kind != IMAGE_DDS &&
        (uint64_t)file.width * file.height <= MOST_TEXELS &&
        !image_decode(&image, &file, size % 2, cpu_best(), jobs_start(arena, 1)) &&
        (image.width != file.width || image.height != file.height)) {
        abort();
    }
    arena_destroy(arena);
    return 0;
}
