#include "base/names.h"

#include <string.h>
#include <xxhash.h>

typedef struct NameSlot {
    Bytes key; // NULL data marks a free slot
    uint32_t hash, index;
} NameSlot;

static uint32_t hash_of(Bytes key) {
    return (uint32_t)XXH3_64bits(key.data, key.size);
}

// The slot that holds the key, or the free one where it belongs.
static NameSlot *probe(const Names *names, Bytes key, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        NameSlot *slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->key.data ||
            (slot->hash == hash && slot->key.size == key.size && memcmp(slot->key.data, key.data, key.size) == 0)) {
            return slot;
        }
    }
}

static void grow(Arena *arena, Names *names) {
    Names grown = {.count = names->count, .capacity = names->capacity ? 2 * names->capacity : 8};
    grown.slots = ARENA_ZEROED(arena, NameSlot, grown.capacity);
    for (uint32_t i = 0; i < names->capacity; i++) {
        const NameSlot *slot = &names->slots[i];
        if (slot->key.data) {
            *probe(&grown, slot->key, slot->hash) = *slot;
        }
    }
    *names = grown;
}

uint32_t names_intern_bytes(Arena *arena, Names *names, Bytes key, uint32_t index) {
    if (names->count >= names->capacity / 2) {
        grow(arena, names);
    }
    const uint32_t hash = hash_of(key);
    NameSlot *slot = probe(names, key, hash);
    if (!slot->key.data) {
        *slot = (NameSlot){{arena_copy(arena, key.data, key.size, 1), key.size}, hash, index};
        names->count++;
    }
    return slot->index;
}

uint32_t names_intern(Arena *arena, Names *names, const char *key, uint32_t index) {
    return names_intern_bytes(arena, names, bytes_of_text(key), index);
}

uint32_t names_find_bytes(const Names *names, Bytes key) {
    const NameSlot *slot = names->capacity ? probe(names, key, hash_of(key)) : NULL;
    return slot && slot->key.data ? slot->index : UINT32_MAX;
}

uint32_t names_find(const Names *names, const char *key) {
    return names_find_bytes(names, bytes_of_text(key));
}
