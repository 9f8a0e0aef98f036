#include "level/fingerprint.h"

#include <stdatomic.h>
#include <string.h>

enum {
    BLOCK = 8 << 10,    // is hashed alone. A read that ends inside one has to fetch the rest of it.
    WINDOW = 256 << 10, // stays in the second-level cache between the read and the hash
    JOB = 8 * WINDOW,
};

struct Fingerprint {
    Input plain;
    _Atomic(uint64_t) *blocks; // the hash of each as it was first seen; 0 until then
    atomic_int error;
};

static uint64_t block_count(uint64_t size) {
    return (size + BLOCK - 1) / BLOCK;
}

// How much of `wanted` bytes at `offset` lie before `end`.
static size_t clip(uint64_t offset, size_t wanted, uint64_t end) {
    return end - offset < wanted ? (size_t)(end - offset) : wanted;
}

// `offset` starts a block, and `size` ends one.
static int read_blocks(Fingerprint *fingerprint, uint64_t offset, uint8_t *buffer, size_t size) {
    const int error = input_read(&fingerprint->plain, offset, buffer, size);
    for (size_t at = 0; at < size && !error; at += BLOCK) {
        const uint64_t hash = XXH3_64bits(buffer + at, clip(at, BLOCK, size)) | 1;
        const uint64_t earlier = atomic_exchange(&fingerprint->blocks[(offset + at) / BLOCK], hash);
        if (earlier && earlier != hash) {
            fingerprint->error = INPUT_CHANGED;
        }
    }
    return error;
}

static int read_noted(void *context, uint64_t offset, void *buffer, size_t size) {
    Fingerprint *fingerprint = context;
    int error = 0;
    for (size_t done = 0, step; done < size && !error; done += step) {
        const size_t skip = (offset + done) % BLOCK;
        const uint64_t start = offset + done - skip;
        if (skip == 0 && size - done >= BLOCK) {
            step = clip(done, WINDOW, size) / BLOCK * BLOCK;
            error = read_blocks(fingerprint, start, (uint8_t *)buffer + done, step);
        } else {
            uint8_t block[BLOCK];
            step = clip(done, BLOCK - skip, size);
            error = read_blocks(fingerprint, start, block, clip(start, BLOCK, fingerprint->plain.size));
            memcpy((uint8_t *)buffer + done, block + skip, error ? 0 : step);
        }
    }
    return error;
}

Fingerprint *fingerprint_start(Input *input, Arena *arena) {
    Fingerprint *fingerprint = ARENA_ARRAY(arena, Fingerprint, 1);
    *fingerprint = (Fingerprint){*input, ARENA_ZEROED(arena, _Atomic(uint64_t), block_count(input->size)), 0};
    input->reader = (InputReader){read_noted, fingerprint};
    return fingerprint;
}

static void read_unseen(void *context, size_t index, Worker *worker) {
    Fingerprint *fingerprint = context;
    uint8_t *window = ARENA_ARRAY(worker->scratch, uint8_t, clip(0, WINDOW, fingerprint->plain.size));
    uint64_t offset = (uint64_t)index * JOB;
    const uint64_t end = offset + clip(offset, JOB, fingerprint->plain.size);
    while (offset < end && !fingerprint->error) {
        const bool seen = fingerprint->blocks[offset / BLOCK];
        const size_t size = clip(offset, seen ? BLOCK : WINDOW, end);
        const int error = seen ? 0 : read_blocks(fingerprint, offset, window, size);
        if (error) {
            fingerprint->error = error;
        }
        offset += size;
    }
}

int fingerprint_finish(Fingerprint *fingerprint, XXH128_hash_t *hash, Worker *worker) {
    const uint64_t size = fingerprint->plain.size;
    jobs_run(worker, (size + JOB - 1) / JOB, read_unseen, fingerprint);
    *hash = XXH3_128bits((const void *)fingerprint->blocks, block_count(size) * sizeof(uint64_t));
    return fingerprint->error;
}
