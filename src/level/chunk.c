#include "level/chunk.h"

#include "base/guard.h"
#include "level/hash.h"

#include <string.h>
#define ZSTD_STATIC_LINKING_ONLY // for an encoder that lives in scratch memory, whose pages are already mapped
#include <zstd.h>

enum {
    FRAME_SIZE = 1 << 20, // of payload. A larger one is cut up so that threads can share it.
};

typedef struct Frames {
    Bytes payload;
    int level;
    uint8_t *room; // `capacity` bytes for each frame
    size_t capacity;
    size_t *sizes;
} Frames;

static void compress_frame(void *context, size_t index, Worker *worker) {
    const Frames *frames = context;
    const size_t left = frames->payload.size - index * FRAME_SIZE;
    const size_t size = left < FRAME_SIZE ? left : FRAME_SIZE;
    const size_t encoder_size = ZSTD_estimateCCtxSize_usingCParams(ZSTD_getCParams(frames->level, size, 0));
    ZSTD_CCtx *encoder = ZSTD_initStaticCCtx(arena_allocate(worker->scratch, encoder_size, 1), encoder_size);
    frames->sizes[index] =
        ZSTD_compressCCtx(guard_allocated(encoder), frames->room + index * frames->capacity, frames->capacity,
                          frames->payload.data + index * FRAME_SIZE, size, frames->level);
    // With room for the worst case, memory is all that it can lack.
    if (ZSTD_isError(frames->sizes[index])) {
        guard_out_of_memory();
    }
}

Chunk chunk_compress(Bytes payload, int level, Arena *arena, Worker *worker) {
    if (payload.size == 0) {
        return (Chunk){0};
    }
    const ArenaMark mark = arena_mark(worker->scratch);
    const size_t count = (payload.size + FRAME_SIZE - 1) / FRAME_SIZE;
    const size_t capacity = ZSTD_compressBound(count == 1 ? payload.size : FRAME_SIZE);
    Frames frames = {payload, level, arena_allocate(worker->scratch, count, capacity), capacity,
                     ARENA_ARRAY(worker->scratch, size_t, count)};
    jobs_run(worker, count, compress_frame, &frames);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += frames.sizes[i];
    }
    uint8_t *stored = arena_allocate(arena, size, 1);
    for (size_t i = 0, at = 0; i < count; at += frames.sizes[i++]) {
        memcpy(stored + at, frames.room + i * capacity, frames.sizes[i]);
    }
    arena_rewind(worker->scratch, mark);
    return (Chunk){{stored, size}, payload.size, XXH3_64bits(stored, size)};
}
