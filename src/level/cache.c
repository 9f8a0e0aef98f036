#include "level/cache.h"

#include "base/file.h"
#include "base/process.h"
#include "level/cache_entry.h"
#include "level/fingerprint.h"

#include <assert.h>
#include <meshoptimizer.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
// It needs stdio.h first.
#include <jpeglib.h>

enum {
    DEFAULT_LIMIT_MEBIBYTES = 2048,
};

// The parts of a key, hashed apart, in the order in which a change of one explains a miss.
typedef struct Stamp {
    uint64_t name, content, settings, build;
} Stamp;

// One piece of work that was reused or redone.
typedef struct Lookup {
    struct Lookup *earlier;
    const char *name;
    Stamp stamp;
    EntryState state;
} Lookup;

struct Cache {
    Arena *arena;
    const char *folder;
    uint32_t limit_mebibytes; // 0 for the default
    uint64_t build;
    bool is_new; // its folder was not there
    _Atomic(Lookup *) lookups;
    _Atomic(const char *) fault; // why something could not be kept
    _Atomic(uint64_t) added;     // bytes of entries
};

typedef void Function(void);

// Of the program, and of each library whose choices reach the stored bytes.
static Function *const CODE[] = {(Function *)cache_open, (Function *)ZSTD_compress,
                                 (Function *)meshopt_encodeVertexBuffer, (Function *)jpeg_read_header};

typedef struct CodeHashes {
    XXH128_hash_t of_file[COUNT_OF(CODE)];
    atomic_bool failed;
} CodeHashes;

static void hash_code(void *context, size_t index, Worker *worker) {
    CodeHashes *hashes = context;
    Diagnostics unheeded = {.arena = worker->scratch};
    const char *path = process_code_file(worker->scratch, CODE[index]);
    Input input;
    if (!path || !input_open(&input, worker->scratch, path, (Place){0}, &unheeded) ||
        fingerprint_finish(fingerprint_start(&input, worker->scratch), &hashes->of_file[index], worker) != 0) {
        hashes->failed = true;
    }
}

Cache *cache_open(Arena *arena, const char *folder, uint32_t limit_mebibytes, Worker *worker,
                  Diagnostics *diagnostics) {
    CodeHashes code = {0};
    jobs_run(worker, COUNT_OF(CODE), hash_code, &code);
    if (code.failed) {
        report(diagnostics, CODE_CACHE_UNUSABLE, (Place){folder, 0}, "",
               "cook cannot read its own program to tell one build from another, so it cooks without the cache");
        return NULL;
    }
    Cache *cache = ARENA_ARRAY(arena, Cache, 1);
    *cache = (Cache){.arena = arena,
                     .folder = folder,
                     .limit_mebibytes = limit_mebibytes,
                     .build = XXH3_64bits(code.of_file, sizeof code.of_file),
                     .is_new = file_kind(folder) != FILE_FOLDER};
    return cache;
}

bool cache_may_hit(const Cache *cache) {
    return cache && !cache->is_new;
}

static uint64_t hash_text(const char *text) {
    return text ? XXH3_64bits(text, strlen(text)) : 0;
}

// Diagnostics quote paths and lines, so a result that has some is `placed`: kept for that name and place alone. Any
// other serves a renamed file or another checkout too.
static XXH128_hash_t id_of(const Cache *cache, const CacheKey *key, bool placed) {
    const XXH128_hash_t settings = XXH3_128bits(key->settings.data, key->settings.size);
    const uint64_t words[] = {
        cache->build,    key->content.low64,   key->content.high64, settings.low64,
        settings.high64, hash_text(key->name), key->named_at.line,  hash_text(key->named_at.file)};
    return XXH3_128bits(words, sizeof words - (placed ? 0 : 3 * sizeof *words));
}

// A diagnostic as it is stored. Its file, subject and message follow, each with its zero.
typedef struct Finding {
    uint32_t code, line, count, has_file;
} Finding;

typedef LIST(uint8_t) Buffer;

static void append(Arena *arena, Buffer *buffer, const void *bytes, size_t size) {
    LIST_RESERVE(arena, buffer, size);
    memcpy(LIST_END(buffer), bytes, size);
    buffer->count += (uint32_t)size;
}

static Bytes pack_findings(Arena *arena, const Diagnostics *diagnostics) {
    Buffer packed = {0};
    for (uint32_t i = 0; diagnostics && i < diagnostics->list.count; i++) {
        const Diagnostic *found = &diagnostics->list.items[i];
        const Finding finding = {found->code, found->place.line, found->count, found->place.file != NULL};
        append(arena, &packed, &finding, sizeof finding);
        const char *const texts[] = {finding.has_file ? found->place.file : "", found->subject, found->message};
        for (size_t k = 0; k < COUNT_OF(texts); k++) {
            append(arena, &packed, texts[k], strlen(texts[k]) + 1);
        }
    }
    return (Bytes){packed.items, packed.count};
}

static void repeat_findings(Bytes packed, Diagnostics *diagnostics) {
    for (const char *at = (const char *)packed.data; at < (const char *)packed.data + packed.size;) {
        Finding finding;
        memcpy(&finding, at, sizeof finding);
        const char *file = at + sizeof finding;
        const char *subject = strchr(file, '\0') + 1;
        const char *message = strchr(subject, '\0') + 1;
        at = strchr(message, '\0') + 1;
        diagnostics_add(diagnostics, &(Diagnostic){.code = finding.code,
                                                   .place = {finding.has_file ? file : NULL, finding.line},
                                                   .subject = subject,
                                                   .message = message,
                                                   .count = finding.count});
    }
}

static void record_lookup(Cache *cache, const CacheKey *key, EntryState state) {
    Lookup *lookup = ARENA_ARRAY(cache->arena, Lookup, 1);
    *lookup = (Lookup){
        .name = text_copy(cache->arena, key->name),
        .stamp = {hash_text(key->name), key->content.low64, XXH3_64bits(key->settings.data, key->settings.size),
                  cache->build},
        .state = state,
    };
    lookup->earlier = atomic_exchange(&cache->lookups, lookup);
}

bool cache_fetch(Cache *cache, const CacheKey *key, Bytes *parts, size_t part_count, Diagnostics *diagnostics) {
    if (!cache_may_hit(cache)) {
        return false;
    }
    Entry entry;
    EntryState state = entry_read(&entry, cache->arena, cache->folder, id_of(cache, key, false));
    if (state == ENTRY_ABSENT) {
        state = entry_read(&entry, cache->arena, cache->folder, id_of(cache, key, true));
    }
    const bool hit = state == ENTRY_WHOLE && entry.part_count == part_count + 1;
    record_lookup(cache, key, state == ENTRY_WHOLE && !hit ? ENTRY_DAMAGED : state);
    if (hit) {
        memcpy(parts, entry.parts, part_count * sizeof *parts);
        repeat_findings(entry.parts[part_count], diagnostics);
    }
    return hit;
}

static void keep(Cache *cache, const Entry *entry, XXH128_hash_t id) {
    const char *fault = entry_write(entry, cache->arena, cache->folder, id);
    if (fault) {
        cache->fault = fault;
    }
    cache->added += entry_size(entry);
}

void cache_store(Cache *cache, const CacheKey *key, const Bytes *parts, size_t part_count,
                 const Diagnostics *diagnostics) {
    if (cache && cache->is_new) {
        record_lookup(cache, key, ENTRY_ABSENT);
    }
    if (!cache || (diagnostics && diagnostics_fatal(diagnostics))) {
        return;
    }
    assert(part_count < ENTRY_MAX_PARTS);
    Entry entry = {.part_count = part_count + 1};
    memcpy(entry.parts, parts, part_count * sizeof *parts);
    entry.parts[part_count] = pack_findings(cache->arena, diagnostics);
    keep(cache, &entry, id_of(cache, key, entry.parts[part_count].size > 0));
}

// How many of the stamp's leading fields match those of one that was added with `adding`.
static size_t match_stamp(Arena *arena, Names *prefixes, const Stamp *stamp, bool adding) {
    size_t matched = 0;
    for (size_t size = sizeof stamp->name; size <= sizeof *stamp; size += sizeof stamp->name) {
        matched += names_intern_bytes(arena, prefixes, (Bytes){(const uint8_t *)stamp, size}, adding);
    }
    return matched;
}

static int compare_misses(const void *a, const void *b) {
    return strcmp(((const CacheMiss *)a)->name, ((const CacheMiss *)b)->name);
}

// The stamps of a job's last run are an entry too, under an id that outlasts a new build.
static CacheSummary compare_with_last_run(Cache *cache, const char *job) {
    static const char *const reasons[] = {"it is new to this cache", "its content changed", "its settings changed",
                                          "this is another build of cook", "the cache no longer had it"};
    Arena *arena = cache->arena;
    const XXH128_hash_t id = XXH3_128bits(job, strlen(job));
    Entry last;
    const bool remembered = entry_read(&last, arena, cache->folder, id) == ENTRY_WHOLE && last.part_count == 1;
    Names prefixes = {0};
    for (size_t i = 0; remembered && i < last.parts[0].size / sizeof(Stamp); i++) {
        match_stamp(arena, &prefixes, (const Stamp *)last.parts[0].data + i, true);
    }
    CacheSummary summary = {0};
    Buffer stamps = {0};
    bool all_known = true;
    for (const Lookup *lookup = cache->lookups; lookup; lookup = lookup->earlier) {
        const size_t matched = match_stamp(arena, &prefixes, &lookup->stamp, false);
        append(arena, &stamps, &lookup->stamp, sizeof lookup->stamp);
        all_known &= matched == COUNT_OF(reasons) - 1;
        summary.hits += lookup->state == ENTRY_WHOLE;
        if (lookup->state != ENTRY_WHOLE) {
            const char *reason = lookup->state == ENTRY_DAMAGED ? "its entry was damaged" : reasons[matched];
            LIST_PUSH(arena, &summary.misses, (CacheMiss){lookup->name, reason});
        }
    }
    if (!all_known) {
        keep(cache, &(Entry){{{stamps.items, stamps.count}}, 1}, id);
    }
    if (summary.misses.count > 1) {
        qsort(summary.misses.items, summary.misses.count, sizeof(CacheMiss), compare_misses);
    }
    return summary;
}

CacheSummary cache_close(Cache *cache, const char *job, Diagnostics *diagnostics) {
    if (!cache) {
        return (CacheSummary){0};
    }
    const CacheSummary summary = compare_with_last_run(cache, job);
    if (cache->added || cache->limit_mebibytes) {
        const uint64_t mebibytes = cache->limit_mebibytes ? cache->limit_mebibytes : DEFAULT_LIMIT_MEBIBYTES;
        entries_trim(cache->arena, cache->folder, cache->added, mebibytes << 20);
    }
    if (cache->fault) {
        report(diagnostics, CODE_CACHE_UNUSABLE, (Place){cache->folder, 0}, "",
               "results were not kept for the next cook (%s); mend that, or give --cache another folder",
               (const char *)cache->fault);
    }
    return summary;
}
