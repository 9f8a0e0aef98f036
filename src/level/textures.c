#include "level/textures.h"

#include "base/file.h"
#include "base/path.h"
#include "texture/texture.h"

#include <xxhash.h>

enum {
    ZSTD_LEVEL = 1,
    FILE_SIZE_LIMIT = INT32_MAX,
};

// One file. Its bytes are read again to cook it, so that a level's images are never all in memory.
typedef struct Source {
    const char *path; // NULL for the placeholder
    Place named_at;
    bool usable;
    XXH128_hash_t content;
    ImageFile header; // without its bytes
    Diagnostics diagnostics;
} Source;

// One texture to cook.
typedef struct Order {
    const Source *source;
    bool done;
    CookTexture record;
    Chunk chunk;
    Diagnostics diagnostics;
} Order;

typedef struct Ticket {
    uint32_t source, order;
    CookMapSlot slot;
} Ticket;

struct Textures {
    Build *build;
    Arena *arena;
    LIST(Source) sources;
    LIST(Order) orders;
    LIST(Ticket) tickets;
    Names source_paths, stored;
    SrgbTables srgb;
};

Textures *textures_create(Build *build) {
    Textures *textures = ARENA_ZEROED(build->arena, Textures, 1);
    textures->build = build;
    textures->arena = build->arena;
    return textures;
}

uint32_t textures_request(Textures *textures, const char *path, CookMapSlot slot, Place named_at) {
    Arena *arena = textures->arena;
    const uint32_t source = names_intern(arena, &textures->source_paths, path ? path : "", textures->sources.count);
    if (source == textures->sources.count) {
        LIST_PUSH(arena, &textures->sources, (Source){path, named_at, .diagnostics = {.arena = arena}});
        if (path) {
            LIST_PUSH(arena, &textures->build->inputs, path);
        }
    }
    LIST_PUSH(arena, &textures->tickets, (Ticket){source, COOK_NONE, slot});
    return textures->tickets.count - 1;
}

static void report_unreadable(const Source *source, const char *why, Diagnostics *diagnostics) {
    report(diagnostics, CODE_TEXTURE_UNREADABLE, source->named_at, path_name(source->path),
           "the image %s %s; save it again as TGA, PNG, JPEG or BMP", source->path, why);
}

static bool open_source(ImageFile *file, const Source *source, Arena *arena, Diagnostics *diagnostics) {
    Bytes bytes;
    if (!source->path) {
        bytes = texture_placeholder(arena);
    } else if (!file_read(&bytes, arena, source->path, FILE_SIZE_LIMIT, source->named_at, diagnostics)) {
        return false;
    }
    const char *why = image_open(file, bytes, arena);
    if (why) {
        report_unreadable(source, why, diagnostics);
        return false;
    }
    if (file->width > COOK_MAX_TEXTURE_SIZE || file->height > COOK_MAX_TEXTURE_SIZE) {
        report(diagnostics, CODE_TEXTURE_TOO_LARGE, source->named_at, path_name(source->path),
               "the image %s is %ux%u pixels, and the limit is %d a side; scale it down", source->path, file->width,
               file->height, COOK_MAX_TEXTURE_SIZE);
        return false;
    }
    return true;
}

static void survey_source(void *context, size_t index, Worker *worker) {
    Source *source = &((Textures *)context)->sources.items[index];
    source->usable = open_source(&source->header, source, worker->scratch, &source->diagnostics);
    if (source->usable) {
        source->content = XXH3_128bits(source->header.bytes.data, source->header.bytes.size);
    }
    source->header.bytes = (Bytes){0};
}

static void cook_order(const Textures *textures, Order *order, Worker *worker) {
    if (textures->build->settings->effort == EFFORT_SUMMARY) {
        order->record = texture_estimate(&order->source->header).record;
        order->chunk.checksum = order->source->content.low64;
        order->done = true;
        return;
    }
    ImageFile file;
    Texture texture;
    if (!open_source(&file, order->source, worker->scratch, &order->diagnostics)) {
        return;
    }
    const char *why = texture_cook(&texture, &file, &textures->srgb, worker);
    if (why) {
        report_unreadable(order->source, why, &order->diagnostics);
        return;
    }
    order->record = texture.record;
    order->chunk = chunk_compress(texture.payload, ZSTD_LEVEL, textures->arena, worker);
    order->done = true;
}

static void cook_order_job(void *context, size_t index, Worker *worker) {
    const Textures *textures = context;
    cook_order(textures, &textures->orders.items[index], worker);
}

void textures_cook(Textures *textures) {
    Build *build = textures->build;
    if (!textures->tickets.count) {
        return;
    }
    srgb_tables_fill(&textures->srgb);
    jobs_run(build->worker, textures->sources.count, survey_source, textures);
    Names contents = {0};
    for (uint32_t i = 0; i < textures->tickets.count; i++) {
        Ticket *ticket = &textures->tickets.items[i];
        const Source *source = &textures->sources.items[ticket->source];
        if (source->usable) {
            const Bytes key = {(const uint8_t *)&source->content, sizeof source->content};
            ticket->order = names_intern_bytes(textures->arena, &contents, key, textures->orders.count);
        }
        if (ticket->order == textures->orders.count) {
            LIST_PUSH(textures->arena, &textures->orders, (Order){source, .diagnostics = {.arena = textures->arena}});
        }
    }
    jobs_run(build->worker, textures->orders.count, cook_order_job, textures);
    for (uint32_t i = 0; i < textures->sources.count; i++) {
        diagnostics_merge(build->diagnostics, &textures->sources.items[i].diagnostics);
    }
    for (uint32_t i = 0; i < textures->orders.count; i++) {
        diagnostics_merge(build->diagnostics, &textures->orders.items[i].diagnostics);
    }
}

static uint32_t store_order(Textures *textures, const Order *order) {
    Build *build = textures->build;
    const CookTexture *shape = &order->record;
    const uint64_t key[] = {order->chunk.checksum, shape->width, shape->height, shape->format, shape->flags};
    const uint32_t index = names_intern_bytes(textures->arena, &textures->stored,
                                              (Bytes){(const uint8_t *)key, sizeof key}, build->tables.textures.count);
    if (index == build->tables.textures.count) {
        const char *path = order->source->path;
        CookTexture record = order->record;
        record.name = build_string(build, path ? path_name(path) : "(placeholder)");
        record.source = path ? build_string(build, finder_stored_path(build->finder, path)) : 0;
        LIST_PUSH(build->arena, &build->tables.textures, record);
        LIST_PUSH(build->arena, &build->texture_chunks, order->chunk.size ? order->chunk : (Chunk){0});
    }
    return index;
}

uint32_t textures_store(Textures *textures, uint32_t ticket) {
    const Ticket *asked = &textures->tickets.items[ticket];
    if (asked->order != COOK_NONE && textures->orders.items[asked->order].done) {
        return store_order(textures, &textures->orders.items[asked->order]);
    }
    if (asked->slot != COOK_MAP_DIFFUSE) {
        return COOK_NONE;
    }
    Source source = {.diagnostics = {.arena = textures->arena}};
    Order order = {.source = &source};
    open_source(&source.header, &source, textures->build->worker->scratch, &source.diagnostics);
    cook_order(textures, &order, textures->build->worker);
    return store_order(textures, &order);
}
