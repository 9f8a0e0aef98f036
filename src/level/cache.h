// Results kept between cooks, one file each, under a hash of all that they depend on. Any number of threads and
// processes may share the folder. Every function takes a NULL cache, which keeps nothing.
#pragma once

#include "base/diagnostics.h"
#include "base/jobs.h"
#include "level/hash.h"

typedef struct Cache Cache;

// One piece of work. The build of cook is part of every key, so a change of code needs no version number.
typedef struct CacheKey {
    const char *name;      // the file that it is made from, or what --verbose should call it
    XXH128_hash_t content; // the fingerprint of what is cooked
    Bytes settings;        // all else that the result depends on, with no pointers and no padding
    Place named_at;        // if its diagnostics use one. This and `name` matter only to a result that has diagnostics.
} CacheKey;

// What it fetches lasts as long as `arena`, which must be shared. A limit of 0 is the default one.
Cache *cache_open(Arena *arena, const char *folder, uint32_t limit_mebibytes, Worker *worker, Diagnostics *diagnostics);

// Whether cache_fetch can find anything. If not, there is no need to read a file ahead of cooking it.
bool cache_may_hit(const Cache *cache);

// On a hit, sets `parts` as they were stored, each aligned to 16 bytes, and repeats the work's diagnostics.
bool cache_fetch(Cache *cache, const CacheKey *key, Bytes *parts, size_t part_count, Diagnostics *diagnostics);

// `diagnostics` holds those of this work alone, or is NULL. Work that ended in a fatal error is not kept.
void cache_store(Cache *cache, const CacheKey *key, const Bytes *parts, size_t part_count,
                 const Diagnostics *diagnostics);

typedef struct CacheMiss {
    const char *name;
    const char *reason;
} CacheMiss;

typedef struct CacheSummary {
    uint32_t hits;
    LIST(CacheMiss) misses; // by name
} CacheSummary;

// Explains each miss by the last run of `job`, which is any text that tells this cook from others that share the
// folder. Then brings the folder within its limit, and reports if it could not be written.
CacheSummary cache_close(Cache *cache, const char *job, Diagnostics *diagnostics);
