// Memory that is freed all at once. Allocation never returns NULL: see guard.h.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Arena Arena;

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

// Without its zero.
static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

// An arena for one thread at a time. It dies with `parent`, which may be NULL and may be in use on another thread.
Arena *arena_create(Arena *parent);
// An arena that any number of threads may allocate from. It cannot be rewound.
Arena *arena_create_shared(Arena *parent);
void arena_destroy(Arena *arena);

// Aligned to 16 bytes, and to 64 from a kilobyte up.
__attribute__((returns_nonnull, malloc)) void *arena_allocate(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull, malloc)) void *arena_zeroed(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, count, sizeof(Type)))
#define ARENA_ZEROED(arena, Type, count) ((Type *)arena_zeroed(arena, count, sizeof(Type)))

// Calls release(resource) when the arena is destroyed or rewound past this point, and returns `resource`.
// A NULL resource counts as running out of memory.
void *arena_defer(Arena *arena, void (*release)(void *resource), void *resource);

typedef struct ArenaMark {
    struct ArenaBlock *block;
    size_t used;
    struct ArenaDeferred *deferred;
} ArenaMark;

// Rewinding frees what came after the mark, and keeps its pages for the next allocations.
ArenaMark arena_mark(const Arena *arena);
void arena_rewind(Arena *arena, ArenaMark mark);

// A growing array; zeroed means empty. Growth moves the items.
#define LIST(Type)                \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

#define LIST_RESERVE(arena, list, extra)                                                                      \
    ((size_t)(list)->count + (extra) > (list)->capacity                                                       \
         ? (void)((list)->items = arena_grow(arena, (list)->items, (list)->count, (extra), &(list)->capacity, \
                                             sizeof(__typeof__(*(list)->items))))                             \
         : (void)0)

// Just past the last item. Unlike the plain sum, it is defined for a list that has never had one.
#define LIST_END(list) ((list)->count ? (list)->items + (list)->count : (list)->items)

// Appends a value, which must not itself read or change the list.
#define LIST_PUSH(arena, list, ...) \
    (LIST_RESERVE(arena, list, 1), (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, const void *items, uint32_t count, size_t extra,
                                                  uint32_t *capacity, size_t size);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
