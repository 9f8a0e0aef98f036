#include "level/chunk.h"

#include "base/guard.h"

#include <xxhash.h>
#define ZSTD_STATIC_LINKING_ONLY // for an encoder that lives in scratch memory, whose pages are already mapped
#include <zstd.h>

Chunk chunk_compress(Bytes payload, int level, Arena *arena, Worker *worker) {
    if (payload.size == 0) {
        return (Chunk){0};
    }
    const ArenaMark mark = arena_mark(worker->scratch);
    const size_t encoder_size = ZSTD_estimateCCtxSize_usingCParams(ZSTD_getCParams(level, payload.size, 0));
    ZSTD_CCtx *encoder = ZSTD_initStaticCCtx(arena_allocate(worker->scratch, encoder_size, 1), encoder_size);
    const size_t capacity = ZSTD_compressBound(payload.size);
    uint8_t *frame = ARENA_ARRAY(worker->scratch, uint8_t, capacity);
    const size_t size = ZSTD_compressCCtx(guard_allocated(encoder), frame, capacity, payload.data, payload.size, level);
    // With room for the worst case, memory is all that it can lack.
    if (ZSTD_isError(size)) {
        guard_out_of_memory();
    }
    const Chunk chunk = {{arena_copy(arena, frame, size, 1), size}, payload.size, XXH3_64bits(frame, size)};
    arena_rewind(worker->scratch, mark);
    return chunk;
}
