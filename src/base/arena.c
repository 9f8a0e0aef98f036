#include "base/arena.h"

#include "base/guard.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ASAN
#endif
#endif

// Under AddressSanitizer only live allocations are addressable, and a gap follows each.
#if defined(__SANITIZE_ADDRESS__) || defined(WITH_ASAN)
#include <sanitizer/asan_interface.h>
#define GAP 16
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define GAP 0
#endif

enum {
    CACHE_LINE = 64,
    SMALLEST_BLOCK = 4 << 10,
    LARGEST_STEP = 16 << 20,
    HUGE_PAGE = 2 << 20,
};

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    uint8_t *bytes;
    size_t size, used;
} ArenaBlock;

typedef struct ArenaDeferred {
    struct ArenaDeferred *next;
    void (*release)(void *resource);
    void *resource;
} ArenaDeferred;

struct Arena {
    ArenaBlock *blocks; // newest first
    ArenaBlock *spares; // rewound, with their pages still mapped
    ArenaDeferred *deferred;
    size_t next_block_size;
    bool shared;
    pthread_mutex_t lock; // guards the list of children, and all the rest when shared
    Arena *parent, *first_child, *older, *younger;
};

static Arena *create(Arena *parent, bool shared) {
    Arena *arena = guard_allocated(malloc(sizeof *arena));
    *arena = (Arena){.next_block_size = SMALLEST_BLOCK, .shared = shared, .parent = parent};
    pthread_mutex_init(&arena->lock, NULL);
    if (parent) {
        pthread_mutex_lock(&parent->lock);
        arena->older = parent->first_child;
        if (arena->older) {
            arena->older->younger = arena;
        }
        parent->first_child = arena;
        pthread_mutex_unlock(&parent->lock);
    }
    return arena;
}

Arena *arena_create(Arena *parent) {
    return create(parent, false);
}

Arena *arena_create_shared(Arena *parent) {
    return create(parent, true);
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *next = block->next;
        ASAN_UNPOISON_MEMORY_REGION(block->bytes, block->size);
        free(block);
        block = next;
    }
}

static void release_until(Arena *arena, const ArenaDeferred *end) {
    while (arena->deferred != end) {
        const ArenaDeferred *deferred = arena->deferred;
        arena->deferred = deferred->next;
        deferred->release(deferred->resource);
    }
}

static void leave_parent(const Arena *arena) {
    pthread_mutex_lock(&arena->parent->lock);
    *(arena->younger ? &arena->younger->older : &arena->parent->first_child) = arena->older;
    if (arena->older) {
        arena->older->younger = arena->younger;
    }
    pthread_mutex_unlock(&arena->parent->lock);
}

static void destroy_tree(Arena *arena) {
    // Resources go before children, so that threads stop before their scratch does.
    release_until(arena, NULL);
    for (Arena *child = arena->first_child; child;) {
        Arena *older = child->older;
        destroy_tree(child);
        child = older;
    }
    free_blocks(arena->blocks);
    free_blocks(arena->spares);
    pthread_mutex_destroy(&arena->lock);
    free(arena);
}

void arena_destroy(Arena *arena) {
    if (arena) {
        if (arena->parent) {
            leave_parent(arena);
        }
        destroy_tree(arena);
    }
}

static size_t round_up(size_t value, size_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

static ArenaBlock *new_block(size_t size) {
    // One fault on a huge page costs far less than 512 on small ones.
    const size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    size = round_up(size, alignment);
    ArenaBlock *block = malloc(sizeof *block + alignment + size);
    if (!block) {
        return NULL;
    }
    uint8_t *start = (uint8_t *)(block + 1);
    *block = (ArenaBlock){.bytes = start + (round_up((uintptr_t)start, alignment) - (uintptr_t)start), .size = size};
#if defined(MADV_HUGEPAGE)
    if (alignment == HUGE_PAGE) {
        madvise(block->bytes, size, MADV_HUGEPAGE);
    }
#endif
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    return block;
}

// The smallest spare that fits, or else a new block.
static ArenaBlock *take_block(Arena *arena, size_t size) {
    ArenaBlock **best = NULL;
    for (ArenaBlock **spare = &arena->spares; *spare; spare = &(*spare)->next) {
        if ((*spare)->size >= size && (!best || (*spare)->size < (*best)->size)) {
            best = spare;
        }
    }
    if (best) {
        ArenaBlock *block = *best;
        *best = block->next;
        return block;
    }
    free_blocks(arena->spares);
    arena->spares = NULL;
    ArenaBlock *block = new_block(size > arena->next_block_size ? size : arena->next_block_size);
    if (block) {
        arena->next_block_size = block->size < LARGEST_STEP / 4 ? block->size * 4 : LARGEST_STEP;
    }
    return block;
}

static void *try_allocate(Arena *arena, size_t size) {
    ArenaBlock *block = arena->blocks;
    size_t start = block ? round_up(block->used, size >= 1024 ? CACHE_LINE : 16) : 0;
    if (!block || start + size + GAP > block->size) {
        block = take_block(arena, size + GAP);
        if (!block) {
            return NULL;
        }
        block->next = arena->blocks;
        arena->blocks = block;
        start = 0;
    }
    block->used = start + size + GAP;
    ASAN_UNPOISON_MEMORY_REGION(block->bytes + start, size);
    return block->bytes + start;
}

static void lock_if_shared(Arena *arena) {
    if (arena->shared) {
        pthread_mutex_lock(&arena->lock);
    }
}

static void unlock_if_shared(Arena *arena) {
    if (arena->shared) {
        pthread_mutex_unlock(&arena->lock);
    }
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4) {
        guard_out_of_memory();
    }
    lock_if_shared(arena);
    void *memory = try_allocate(arena, total);
    unlock_if_shared(arena);
    return guard_allocated(memory);
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    return memset(arena_allocate(arena, count, size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_allocate(arena, count, size);
    return count && size ? memcpy(copy, items, count * size) : copy;
}

void *arena_grow(Arena *arena, const void *items, uint32_t count, size_t extra, uint32_t *capacity, size_t size) {
    // UINT32_MAX is kept back to mean "none".
    if (extra >= UINT32_MAX - count) {
        guard_out_of_memory();
    }
    const size_t doubled = count < UINT32_MAX / 4 ? 2 * (size_t)count + 4 : UINT32_MAX - 1;
    const size_t wanted = count + extra > doubled ? count + extra : doubled;
    void *grown = arena_allocate(arena, wanted, size);
    *capacity = (uint32_t)wanted;
    return count ? memcpy(grown, items, count * size) : grown;
}

void *arena_defer(Arena *arena, void (*release)(void *resource), void *resource) {
    guard_allocated(resource);
    lock_if_shared(arena);
    ArenaDeferred *deferred = try_allocate(arena, sizeof *deferred);
    if (deferred) {
        *deferred = (ArenaDeferred){arena->deferred, release, resource};
        arena->deferred = deferred;
    }
    unlock_if_shared(arena);
    if (!deferred) {
        release(resource);
        guard_out_of_memory();
    }
    return resource;
}

ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->blocks, arena->blocks ? arena->blocks->used : 0, arena->deferred};
}

void arena_rewind(Arena *arena, ArenaMark mark) {
    release_until(arena, mark.deferred);
    while (arena->blocks != mark.block) {
        ArenaBlock *block = arena->blocks;
        ASAN_POISON_MEMORY_REGION(block->bytes, block->used);
        arena->blocks = block->next;
        block->next = arena->spares;
        arena->spares = block;
    }
    if (mark.block) {
        ASAN_POISON_MEMORY_REGION(mark.block->bytes + mark.used, mark.block->used - mark.used);
        mark.block->used = mark.used;
    }
}
