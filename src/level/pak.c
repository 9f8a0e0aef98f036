#include "level/pak.h"

#include "level/hash.h"
#include "runtime/format.h"

#include <string.h>

enum {
    WORLD_ZSTD_LEVEL = 1, // the other cores wait for this, and level 3 takes twice as long to save 3% of it
};

typedef struct TableSource {
    const char *tag;
    const void *records;
    uint32_t record_size, count;
} TableSource;

static uint64_t aligned_size(const TableSource *table) {
    const uint64_t size = (uint64_t)table->record_size * table->count;
    return (size + PAK_TABLE_ALIGNMENT - 1) / PAK_TABLE_ALIGNMENT * PAK_TABLE_ALIGNMENT;
}

// Empty when it would be too large.
static Bytes world_payload(const CookWorld *world, Arena *arena) {
#define TABLE_SOURCE(Record, array, count, tag) {tag, world->array, sizeof(Record), world->count},
    const TableSource sources[] = {COOK_TABLES(TABLE_SOURCE)};
#undef TABLE_SOURCE
    const uint64_t table_count = COUNT_OF(sources);
    uint64_t offset = sizeof table_count + table_count * sizeof(PakTable);
    uint64_t size = offset;
    for (size_t i = 0; i < table_count; i++) {
        size += aligned_size(&sources[i]);
    }
    if (size > PAK_MAX_WORLD_SIZE) {
        return (Bytes){0};
    }
    uint8_t *payload = ARENA_ZEROED(arena, uint8_t, size);
    memcpy(payload, &table_count, sizeof table_count);
    PakTable *tables = (PakTable *)(payload + sizeof table_count);
    for (size_t i = 0; i < table_count; i++) {
        const TableSource *source = &sources[i];
        tables[i] = (PakTable){.record_size = source->record_size, .count = source->count, .offset = (uint32_t)offset};
        memcpy(tables[i].tag, source->tag, sizeof tables[i].tag);
        if (source->count) {
            memcpy(payload + offset, source->records, (size_t)source->record_size * source->count);
        }
        offset += aligned_size(source);
    }
    return (Bytes){payload, size};
}

typedef struct Layout {
    PakEntry *next_entry;
    Bytes *next_piece;
    uint64_t offset;
} Layout;

static void add_chunk(Layout *layout, const char *tag, const Chunk *chunk) {
    PakEntry *entry = layout->next_entry++;
    *entry = (PakEntry){.flags = PAK_CHUNK_REQUIRED,
                        .offset = layout->offset,
                        .stored_size = chunk->stored.size,
                        .size = chunk->size,
                        .checksum = chunk->checksum};
    memcpy(entry->tag, tag, sizeof entry->tag);
    *layout->next_piece++ = chunk->stored;
    layout->offset += chunk->stored.size;
}

bool pak_assemble(Pak *pak, Build *build) {
    const CookWorld world = build_world(build);
    const Bytes payload = world_payload(&world, build->arena);
    const size_t chunk_count = 1 + (size_t)build->assets.count + build->texture_chunks.count;
    if (payload.size == 0 || chunk_count > PAK_MAX_CHUNKS) {
        report(build->diagnostics, CODE_LIMIT_EXCEEDED, (Place){build->world.path, build->world.line}, "pak",
               "a pak holds at most %d rooms, models and textures, and %d MiB of records; split the level",
               PAK_MAX_CHUNKS - 1, PAK_MAX_WORLD_SIZE >> 20);
        return false;
    }
    const size_t directory_size = chunk_count * sizeof(PakEntry);
    PakHeader *header = arena_allocate(build->arena, sizeof *header + directory_size, 1);
    Bytes *pieces = ARENA_ARRAY(build->arena, Bytes, chunk_count + 1);
    pieces[0] = (Bytes){(const uint8_t *)header, sizeof *header + directory_size};

    Layout layout = {(PakEntry *)(header + 1), pieces + 1, pieces[0].size};
    const Chunk world_chunk = chunk_compress(payload, WORLD_ZSTD_LEVEL, build->arena, build->worker);
    add_chunk(&layout, PAK_TAG_WORLD, &world_chunk);
    for (uint32_t i = 0; i < build->assets.count; i++) {
        add_chunk(&layout, PAK_TAG_GEOMETRY, &build->assets.items[i].chunk);
    }
    for (uint32_t i = 0; i < build->texture_chunks.count; i++) {
        add_chunk(&layout, PAK_TAG_TEXTURE, &build->texture_chunks.items[i]);
    }
    *header = (PakHeader){.version = COOK_FORMAT_VERSION,
                          .chunk_count = (uint32_t)chunk_count,
                          .file_size = layout.offset,
                          .checksum = XXH3_64bits(header + 1, directory_size)};
    memcpy(header->magic, PAK_MAGIC, sizeof header->magic);
    *pak = (Pak){pieces, chunk_count + 1, layout.offset};
    return true;
}

Bytes pak_join(const Pak *pak, Arena *arena) {
    if (pak->piece_count == 1) {
        return pak->pieces[0];
    }
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, pak->size);
    size_t size = 0;
    for (size_t i = 0; i < pak->piece_count; i++) {
        if (pak->pieces[i].size) {
            memcpy(bytes + size, pak->pieces[i].data, pak->pieces[i].size);
            size += pak->pieces[i].size;
        }
    }
    return (Bytes){bytes, size};
}
