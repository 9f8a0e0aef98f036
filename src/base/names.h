// A hash map from text, or any bytes, to an index. Zeroed means empty.
#pragma once

#include "base/arena.h"

typedef struct Names {
    struct NameSlot *slots;
    uint32_t count, capacity;
} Names;

// The index kept for `key`. A new key is copied, and gets `index`.
uint32_t names_intern_bytes(Arena *arena, Names *names, Bytes key, uint32_t index);
uint32_t names_intern(Arena *arena, Names *names, const char *key, uint32_t index);

// UINT32_MAX when the key is absent.
uint32_t names_find_bytes(const Names *names, Bytes key);
uint32_t names_find(const Names *names, const char *key);
