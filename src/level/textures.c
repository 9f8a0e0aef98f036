#include "level/textures.h"

#include "base/path.h"
#include "base/vector.h"
#include "level/cache.h"
#include "level/fingerprint.h"
#include "level/progress.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ZSTD_LEVEL = 1,
    // Cooking takes 6 to 14 bytes a texel, so this holds the images in hand to under 2 GB, unless one alone is larger.
    TEXELS_AT_ONCE = 2 * 8192 * 8192,
    // From here up, an image's memory is freed at once, and not kept for the thread's next.
    LARGE_TEXELS = 2048 * 2048,
    // A smooth picture can often be halved once, and is not reported for that.
    WORTH_SHRINKING_MIPS = 2,
};

// One file. Its bytes are read again to cook it, so that a level's images are never all in memory.
typedef struct Source {
    const char *path; // NULL for the placeholder
    Place named_at;
    bool usable;
    XXH128_hash_t content;
    ImageFile header; // without its input and its bytes
    Diagnostics diagnostics;
} Source;

// One texture to cook.
typedef struct Order {
    const Source *source;
    TextureRecipe recipe;
    bool done;
    TextureFacts facts;
    Chunk chunk;
    Diagnostics diagnostics;
} Order;

typedef struct Ticket {
    uint32_t source; // COOK_NONE when no file was found
    TextureRecipe recipe;
    uint32_t order; // COOK_NONE when there is no usable source
} Ticket;

struct Textures {
    Build *build;
    Arena *arena;
    LIST(Source) sources;
    LIST(Order) orders;
    LIST(Ticket) tickets;
    Order **wave; // the orders in hand
    Order placeholder;
    Names source_paths, stored;
    TextureTools tools;
};

Textures *textures_create(Build *build) {
    Textures *textures = ARENA_ZEROED(build->arena, Textures, 1);
    textures->build = build;
    textures->arena = build->arena;
    return textures;
}

uint32_t textures_request(Textures *textures, const char *path, const TextureRecipe *recipe, Place named_at) {
    Arena *arena = textures->arena;
    const uint32_t source =
        path ? names_intern(arena, &textures->source_paths, path, textures->sources.count) : COOK_NONE;
    if (source == textures->sources.count) {
        LIST_PUSH(arena, &textures->sources, (Source){path, named_at, .diagnostics = {.arena = arena}});
        LIST_PUSH(arena, &textures->build->inputs, path);
    }
    LIST_PUSH(arena, &textures->tickets, (Ticket){source, *recipe, COOK_NONE});
    return textures->tickets.count - 1;
}

static uint64_t texels_of(const Source *source) {
    return (uint64_t)source->header.width * source->header.height;
}

static void report_unreadable(const Source *source, const ImageFile *file, const char *why, Diagnostics *diagnostics) {
    if (file->read_error) {
        input_report_failure(&file->input, file->read_error, diagnostics);
        return;
    }
    report(diagnostics, CODE_TEXTURE_UNREADABLE, source->named_at, path_name(source->path), "the image %s %s%s",
           source->path, why,
           strchr(why, ';') ? "" : "; save it again as TGA, PNG, JPEG or BMP, or as DDS in BC1, BC2, BC3, BC5 or BC7");
}

static bool open_input(Input *input, const Source *source, Arena *arena, Diagnostics *diagnostics) {
    if (!source->path) {
        *input = input_of_bytes(NULL, texture_placeholder(arena));
        return true;
    }
    return input_open(input, arena, source->path, source->named_at, diagnostics);
}

static bool open_image(ImageFile *file, const Input *input, const Source *source, Arena *arena,
                       Diagnostics *diagnostics) {
    const char *why = image_open(file, input, arena);
    if (why) {
        report_unreadable(source, file, why, diagnostics);
        return false;
    }
    if (image_is_too_large(file)) {
        report(diagnostics, CODE_TEXTURE_TOO_LARGE, source->named_at, path_name(source->path),
               "the image %s is %ux%u pixels, and cook reads none with more than one of 16384x16384; scale it down",
               source->path, file->width, file->height);
        return false;
    }
    if (input->size > IMAGE_MAX_FILE_BYTES) {
        report(diagnostics, CODE_LIMIT_EXCEEDED, (Place){source->path, 0}, "size",
               "the file has %" PRIu64 " bytes, and the limit for an image is %d; save it again", input->size,
               IMAGE_MAX_FILE_BYTES);
        return false;
    }
    return true;
}

static void survey(Source *source, Worker *worker) {
    Input input;
    if (!open_input(&input, source, worker->scratch, &source->diagnostics) ||
        !open_image(&source->header, &input, source, worker->scratch, &source->diagnostics)) {
        return;
    }
    source->header.input = (Input){0};
    source->header.bytes = (Bytes){0};
    const int error = fingerprint_finish(fingerprint_start(&input, worker->scratch), &source->content, worker);
    if (error) {
        input_report_failure(&input, error, &source->diagnostics);
    }
    source->usable = !error;
}

static void survey_job(void *context, size_t index, Worker *worker) {
    survey(&((Textures *)context)->sources.items[index], worker);
}

// Beside the stored bytes, this is what the cache keeps.
typedef struct CachedFacts {
    uint64_t checksum, size;
    TextureFacts facts;
    uint32_t unused;
} CachedFacts;

static CacheKey cache_key(const Order *order, XXH128_hash_t content) {
    return (CacheKey){order->source->path, content,
                      .settings = {(const uint8_t *)&order->recipe, sizeof order->recipe}};
}

static bool fetch_order(Cache *cache, Order *order) {
    const CacheKey key = cache_key(order, order->source->content);
    Bytes parts[2];
    if (!cache_fetch(cache, &key, parts, COUNT_OF(parts), &order->diagnostics) ||
        parts[0].size != sizeof(CachedFacts)) {
        return false;
    }
    const CachedFacts *cached = (const CachedFacts *)parts[0].data;
    order->facts = cached->facts;
    order->chunk = (Chunk){parts[1], cached->size, cached->checksum};
    return true;
}

// The worker, with scratch that `give_back` frees at once if the image is large.
static Worker borrow(const Textures *textures, const Order *order, const Worker *worker) {
    const bool large = texels_of(order->source) >= LARGE_TEXELS;
    return (Worker){worker->jobs, large ? arena_create(textures->arena) : worker->scratch, worker->thread};
}

static void give_back(Worker borrowed, const Worker *worker) {
    if (borrowed.scratch != worker->scratch) {
        arena_destroy(borrowed.scratch);
    }
}

// The texels are gone before the payload is compressed.
static bool cook_payload(const Textures *textures, Order *order, const Input *input, Bytes *payload, Worker *worker) {
    ImageFile file;
    if (!open_image(&file, input, order->source, worker->scratch, &order->diagnostics)) {
        return false;
    }
    Worker own = borrow(textures, order, worker);
    const char *why =
        texture_cook(&order->facts, payload, &file, &order->recipe, &textures->tools, worker->scratch, &own);
    if (why) {
        report_unreadable(order->source, &file, why, &order->diagnostics);
    }
    give_back(own, worker);
    return !why;
}

static bool make_order(const Textures *textures, Cache *cache, Order *order, Worker *worker) {
    Input input;
    if (!open_input(&input, order->source, worker->scratch, &order->diagnostics)) {
        return false;
    }
    // The file may have changed since it was surveyed.
    Fingerprint *fingerprint = cache ? fingerprint_start(&input, worker->scratch) : NULL;
    Bytes payload;
    if (!cook_payload(textures, order, &input, &payload, worker)) {
        return false;
    }
    order->chunk = chunk_compress(payload, ZSTD_LEVEL, textures->arena, worker);
    XXH128_hash_t content;
    if (cache && fingerprint_finish(fingerprint, &content, worker) == 0) {
        const CacheKey key = cache_key(order, content);
        const CachedFacts cached = {order->chunk.checksum, order->chunk.size, order->facts, 0};
        cache_store(cache, &key, (Bytes[]){{(const uint8_t *)&cached, sizeof cached}, order->chunk.stored}, 2, NULL);
    }
    return true;
}

static void cook_order(const Textures *textures, Order *order, Worker *worker) {
    const Settings *settings = textures->build->settings;
    if (settings->effort == EFFORT_SUMMARY) {
        order->facts = texture_estimate(&order->source->header, &order->recipe);
        order->done = true;
        return;
    }
    Cache *cache = order->source->path ? settings->cache : NULL;
    Worker own = borrow(textures, order, worker);
    order->done = fetch_order(cache, order) || make_order(textures, cache, order, &own);
    give_back(own, worker);
}

static void cook_order_job(void *context, size_t index, Worker *worker) {
    const Textures *textures = context;
    cook_order(textures, textures->wave[index], worker);
    progress_step(textures->build->settings->progress);
}

static int largest_first(const void *a, const void *b) {
    const Order *first = *(Order *const *)a;
    const Order *second = *(Order *const *)b;
    if (texels_of(first->source) != texels_of(second->source)) {
        return texels_of(first->source) > texels_of(second->source) ? -1 : 1;
    }
    return (first > second) - (first < second);
}

// The largest go first, so that no thread is left with one at the end. Where one for each thread would take too much
// memory, they go a few at a time, and the spare threads help within each image.
static void cook_orders(Textures *textures) {
    Worker *worker = textures->build->worker;
    size_t left = textures->orders.count;
    textures->wave = ARENA_ARRAY(textures->arena, Order *, left);
    for (size_t i = 0; i < left; i++) {
        textures->wave[i] = &textures->orders.items[i];
    }
    qsort(textures->wave, left, sizeof(Order *), largest_first);
    progress_expect(textures->build->settings->progress, textures->orders.count);
    while (left) {
        const uint32_t fit = max_u32((uint32_t)(TEXELS_AT_ONCE / texels_of(textures->wave[0]->source)), 1);
        const size_t count = fit < jobs_thread_count(worker) && fit < left ? fit : left;
        jobs_run(worker, count, cook_order_job, textures);
        textures->wave += count;
        left -= count;
    }
}

// Tickets for the same bytes and recipe share an order, whatever their files are called.
static void place_orders(Textures *textures) {
    Names placed = {0};
    for (uint32_t i = 0; i < textures->tickets.count; i++) {
        Ticket *ticket = &textures->tickets.items[i];
        if (ticket->source == COOK_NONE || !textures->sources.items[ticket->source].usable) {
            continue;
        }
        Source *source = &textures->sources.items[ticket->source];
        if (!ticket->recipe.max_size && max_u32(source->header.width, source->header.height) > COOK_MAX_TEXTURE_SIZE) {
            report(&source->diagnostics, CODE_TEXTURE_TOO_LARGE, source->named_at, path_name(source->path),
                   "the image %s is %ux%u pixels, and the limit is %d a side; scale it down, or have cook do so with "
                   "--max-texture-size or a <texture> rule's max_size",
                   source->path, source->header.width, source->header.height, COOK_MAX_TEXTURE_SIZE);
        }
        uint8_t key[sizeof source->content + sizeof ticket->recipe];
        memcpy(key, &source->content, sizeof source->content);
        memcpy(key + sizeof source->content, &ticket->recipe, sizeof ticket->recipe);
        ticket->order = names_intern_bytes(textures->arena, &placed, (Bytes){key, sizeof key}, textures->orders.count);
        if (ticket->order == textures->orders.count) {
            LIST_PUSH(textures->arena, &textures->orders,
                      (Order){source, ticket->recipe, .diagnostics = {.arena = textures->arena}});
        }
    }
}

static void check_size(const Order *order, Diagnostics *diagnostics) {
    const CookTexture *record = &order->facts.record;
    const uint32_t spare = order->facts.spare_mips;
    if (spare >= WORTH_SHRINKING_MIPS) {
        const char *name = path_name(order->source->path);
        report(diagnostics, CODE_TEXTURE_OVERSIZED, order->source->named_at, name,
               "the image %s is cooked at %ux%u but has no more detail than %ux%u would show; scale it down, or add "
               "<texture name=\"%s\" max_size=\"%u\"/> to world.xml",
               order->source->path, record->width, record->height, record->width >> spare, record->height >> spare,
               name, max_u32(record->width, record->height) >> spare);
    }
}

void textures_cook(Textures *textures) {
    Build *build = textures->build;
    if (!textures->tickets.count) {
        return;
    }
    textures->tools.cpu = build->settings->cpu;
    srgb_tables_fill(&textures->tools.srgb);
    jobs_run(build->worker, textures->sources.count, survey_job, textures);
    place_orders(textures);
    cook_orders(textures);
    for (uint32_t i = 0; i < textures->sources.count; i++) {
        diagnostics_merge(build->diagnostics, &textures->sources.items[i].diagnostics);
    }
    for (uint32_t i = 0; i < textures->orders.count; i++) {
        diagnostics_merge(build->diagnostics, &textures->orders.items[i].diagnostics);
        if (build->settings->effort == EFFORT_CHECK) {
            check_size(&textures->orders.items[i], build->diagnostics);
        }
    }
}

// Textures that came out the same are stored once, such as one picture saved as both TGA and PNG.
static StoredTexture store_order(Textures *textures, const Order *order) {
    Build *build = textures->build;
    CookTexture record = order->facts.record;
    const uint64_t texels = order->chunk.size ? order->chunk.checksum : order->source->content.low64;
    const uint64_t key[] = {texels, record.width, record.height, record.mip_count, record.format, record.flags};
    const uint32_t index = names_intern_bytes(textures->arena, &textures->stored,
                                              (Bytes){(const uint8_t *)key, sizeof key}, build->tables.textures.count);
    if (index == build->tables.textures.count) {
        const char *path = order->source->path;
        record.name = build_string(build, path ? path_name(path) : "(placeholder)");
        record.source = path ? build_string(build, finder_stored_path(build->finder, path)) : 0;
        LIST_PUSH(build->arena, &build->tables.textures, record);
        LIST_PUSH(build->arena, &build->texture_chunks, order->chunk);
    }
    return (StoredTexture){index, order->facts.method};
}

static const Order *placeholder(Textures *textures) {
    Order *order = &textures->placeholder;
    if (!order->done) {
        Source *source = ARENA_ZEROED(textures->arena, Source, 1);
        survey(source, textures->build->worker);
        *order = (Order){source, {.format = textures->build->settings->texture_format}, .done = false};
        cook_order(textures, order, textures->build->worker);
    }
    return order;
}

StoredTexture textures_store(Textures *textures, uint32_t ticket) {
    const Ticket *asked = &textures->tickets.items[ticket];
    if (asked->order != COOK_NONE && textures->orders.items[asked->order].done) {
        return store_order(textures, &textures->orders.items[asked->order]);
    }
    return asked->recipe.slot == COOK_MAP_DIFFUSE ? store_order(textures, placeholder(textures))
                                                  : (StoredTexture){COOK_NONE, COOK_METHOD_OPAQUE};
}
