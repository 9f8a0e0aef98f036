// What sight_find works out, kept in the cache. Any triangle may act on all of it, so it is one entry.
#pragma once

#include "level/build.h"
#include "level/cache.h"

// Of all that the sight code can read of a build.
CacheKey kept_key(const Build *build, bool checks_doors, Arena *arena);

// On a hit, sets the tables of cook/sight.h and repeats the findings.
bool kept_fetch(Build *build, const CacheKey *key);

void kept_store(const Build *build, const CacheKey *key, const Diagnostics *findings);
