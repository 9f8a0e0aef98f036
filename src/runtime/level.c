// Opening a level, and looking things up in its world.
#include "runtime/level.h"

#include "runtime/support.h"
#include "runtime/validate.h"

#include <string.h>

// A table that the pak lacks is empty, and one that this reader does not know is passed over.
static bool find_table(const uint8_t *payload, uint64_t size, const char *tag, size_t record_size, const void **records,
                       uint32_t *count) {
    const PakTable *tables = (const PakTable *)(payload + sizeof(uint64_t));
    *records = payload;
    for (uint64_t i = 0; i < *(const uint64_t *)payload; i++) {
        const PakTable *table = &tables[i];
        if (memcmp(table->tag, tag, sizeof table->tag) == 0) {
            if (table->record_size != record_size || table->offset % PAK_TABLE_ALIGNMENT ||
                table->offset + (uint64_t)table->count * record_size > size) {
                return false;
            }
            *records = payload + table->offset;
            *count = table->count;
            break;
        }
    }
    return true;
}

static const char *map_tables(CookWorld *world, const uint8_t *payload, uint64_t size) {
    if (size < sizeof(uint64_t) || *(const uint64_t *)payload > (size - sizeof(uint64_t)) / sizeof(PakTable)) {
        return "the list of tables";
    }
    const void *records;
#define MAP_TABLE(Record, array, count, tag)                                        \
    if (!find_table(payload, size, tag, sizeof(Record), &records, &world->count)) { \
        return "the size or place of the table " tag;                               \
    }                                                                               \
    world->array = records;
    COOK_TABLES(MAP_TABLE)
#undef MAP_TABLE
    return NULL;
}

static CookStatus read_world(CookLevel *level, CookError *error) {
    const Archive *archive = &level->archive;
    if (archive->entry_count == 0 || !cook_entry_is(archive->entries, PAK_TAG_WORLD)) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the pak's first chunk is not its world");
    }
    level->world_entry = archive->entries;
    const CookStatus status = cook_archive_read(archive, level->world_entry, PAK_MAX_WORLD_SIZE, &archive->allocator,
                                                &level->world_payload, error);
    if (status != COOK_OK) {
        return status;
    }
    const char *fault = map_tables(&level->world, level->world_payload, level->world_entry->size);
    fault = fault ? fault : cook_validate_world(&level->world);
    return fault ? cook_fail(error, COOK_ERROR_DAMAGED, "%s is not valid", fault) : COOK_OK;
}

// The Nth chunk with a tag belongs to the Nth record of its table.
static bool match_pieces(const Archive *archive, const char *tag, Piece *pieces, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < archive->entry_count; i++) {
        if (cook_entry_is(&archive->entries[i], tag) && found++ < count) {
            pieces[found - 1].entry = &archive->entries[i];
        }
    }
    return found == count;
}

static CookStatus list_pieces(CookLevel *level, CookError *error) {
    const CookWorld *world = &level->world;
    const uint64_t piece_count = (uint64_t)world->geometry_count + world->texture_count;
    const uint64_t size = piece_count * sizeof(Piece) + world->room_count * sizeof(bool);
    level->pieces = cook_allocate(&level->archive.allocator, size, error);
    if (!level->pieces) {
        return COOK_ERROR_MEMORY;
    }
    memset(level->pieces, 0, size);
    level->rooms_loaded = (bool *)(level->pieces + piece_count);
    if (!match_pieces(&level->archive, PAK_TAG_GEOMETRY, level->pieces, world->geometry_count) ||
        !match_pieces(&level->archive, PAK_TAG_TEXTURE, level->pieces + world->geometry_count, world->texture_count)) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the pak's chunks are not those that its world lists");
    }
    return COOK_OK;
}

static CookLevel *open_storage(Storage storage, const CookAllocator *allocator, CookError *error) {
    const Archive archive = {.allocator = allocator ? *allocator : (CookAllocator){0}, .storage = storage};
    CookLevel *level = cook_allocate(&archive.allocator, sizeof *level, error);
    if (!level) {
        cook_archive_close(&archive);
        return NULL;
    }
    *level = (CookLevel){.archive = archive};
    if (cook_archive_open(&level->archive, error) != COOK_OK || read_world(level, error) != COOK_OK ||
        list_pieces(level, error) != COOK_OK) {
        cook_close(level);
        return NULL;
    }
    return level;
}

CookLevel *cook_open_file(const char *path, const CookAllocator *allocator, CookError *error) {
    Storage storage;
    return cook_storage_open(&storage, path, error) == COOK_OK ? open_storage(storage, allocator, error) : NULL;
}

CookLevel *cook_open_memory(const void *bytes, size_t size, const CookAllocator *allocator, CookError *error) {
    return open_storage((Storage){.memory = bytes, .size = size}, allocator, error);
}

void cook_close(CookLevel *level) {
    if (!level) {
        return;
    }
    const Archive archive = level->archive;
    for (size_t i = 0; level->pieces && i < (size_t)level->world.geometry_count + level->world.texture_count; i++) {
        cook_release(&archive.allocator, level->pieces[i].block);
    }
    cook_release(&archive.allocator, level->pieces);
    cook_release(&archive.allocator, level->world_payload);
    cook_release(&archive.allocator, level);
    cook_archive_close(&archive);
}

const CookWorld *cook_world(const CookLevel *level) {
    return &level->world;
}

const CookAllocator *cook_allocator(const CookLevel *level) {
    return &level->archive.allocator;
}

uint64_t cook_pak_size(const CookLevel *level) {
    return level->archive.storage.size;
}

uint32_t cook_find_room(const CookWorld *world, const char *id) {
    for (uint32_t room = 0; room < world->room_count; room++) {
        if (strcmp(cook_string(world, world->rooms[room].id), id) == 0) {
            return room;
        }
    }
    return COOK_NONE;
}

const char *cook_find_property(const CookWorld *world, CookRange properties, const char *name) {
    for (uint32_t i = 0; i < properties.count; i++) {
        const CookProperty *property = &world->properties[properties.first + i];
        if (strcmp(cook_string(world, property->name), name) == 0) {
            return cook_string(world, property->value);
        }
    }
    return NULL;
}
