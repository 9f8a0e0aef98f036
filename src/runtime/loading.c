// Loading and freeing geometries, textures and whole rooms.
#include "runtime/geometry_codec.h"
#include "runtime/level.h"
#include "runtime/support.h"
#include "runtime/texture_codec.h"

// Room at the start of a piece's block for either description, keeping the arrays after it aligned.
#define DESCRIPTION_SIZE ((sizeof(CookTextureData) + sizeof(CookGeometryData) + 63) / 64 * 64)

static Piece *find_piece(const CookLevel *level, CookChunkKind kind, uint32_t index) {
    const CookWorld *world = &level->world;
    if (kind == COOK_CHUNK_GEOMETRY) {
        return index < world->geometry_count ? &level->pieces[index] : NULL;
    }
    return kind == COOK_CHUNK_TEXTURE && index < world->texture_count ? &level->pieces[world->geometry_count + index]
                                                                      : NULL;
}

static const char *kind_name(CookChunkKind kind) {
    return kind == COOK_CHUNK_GEOMETRY ? "geometry" : "texture";
}

static CookStatus no_such_piece(CookChunkKind kind, uint32_t index, CookError *error) {
    return cook_fail(error, COOK_ERROR_ARGUMENT, "there is no %s %u", kind_name(kind), index);
}

static bool decode(const CookWorld *world, CookChunkKind kind, uint32_t index, const uint8_t *payload, uint64_t size,
                   uint8_t *block) {
    if (kind == COOK_CHUNK_GEOMETRY) {
        return cook_decode_geometry(world, index, payload, size, block + DESCRIPTION_SIZE, (CookGeometryData *)block);
    }
    if (size != cook_texture_size(&world->textures[index])) {
        return false;
    }
    cook_decode_texture(&world->textures[index], payload, block + DESCRIPTION_SIZE, (CookTextureData *)block);
    return true;
}

// Sets `block` to a description, followed by what that points at.
static CookStatus read_piece(const CookLevel *level, CookChunkKind kind, uint32_t index, const CookAllocator *allocator,
                             void **block, CookError *error) {
    const Piece *piece = find_piece(level, kind, index);
    if (!piece) {
        return no_such_piece(kind, index, error);
    }
    const CookWorld *world = &level->world;
    const bool is_geometry = kind == COOK_CHUNK_GEOMETRY;
    const uint64_t size =
        is_geometry ? cook_geometry_decoded_size(world, index) : cook_texture_size(&world->textures[index]);
    const uint64_t limit = is_geometry ? cook_geometry_payload_limit(world, index) : size;
    uint8_t *payload = NULL;
    CookStatus status = cook_archive_read(&level->archive, piece->entry, limit, allocator, &payload, error);
    if (status != COOK_OK) {
        return status;
    }
    uint8_t *decoded = cook_allocate(allocator, DESCRIPTION_SIZE + size, error);
    if (!decoded) {
        status = COOK_ERROR_MEMORY;
    } else if (decode(world, kind, index, payload, piece->entry->size, decoded)) {
        *block = decoded;
    } else {
        status = cook_fail(error, COOK_ERROR_DAMAGED, "%s %u is not valid", kind_name(kind), index);
        cook_release(allocator, decoded);
    }
    cook_release(allocator, payload);
    return status;
}

CookGeometryData *cook_read_geometry(const CookLevel *level, uint32_t geometry, const CookAllocator *allocator,
                                     CookError *error) {
    void *block = NULL;
    read_piece(level, COOK_CHUNK_GEOMETRY, geometry, allocator, &block, error);
    return block;
}

CookTextureData *cook_read_texture(const CookLevel *level, uint32_t texture, const CookAllocator *allocator,
                                   CookError *error) {
    void *block = NULL;
    read_piece(level, COOK_CHUNK_TEXTURE, texture, allocator, &block, error);
    return block;
}

static CookStatus acquire(CookLevel *level, CookChunkKind kind, uint32_t index, CookError *error) {
    Piece *piece = find_piece(level, kind, index);
    if (!piece) {
        return no_such_piece(kind, index, error);
    }
    const CookStatus status =
        piece->users ? COOK_OK : read_piece(level, kind, index, cook_allocator(level), &piece->block, error);
    piece->users += status == COOK_OK;
    return status;
}

static void release(CookLevel *level, CookChunkKind kind, uint32_t index) {
    Piece *piece = find_piece(level, kind, index);
    if (piece && piece->users && --piece->users == 0) {
        cook_release(cook_allocator(level), piece->block);
        piece->block = NULL;
    }
}

const CookGeometryData *cook_geometry_data(const CookLevel *level, uint32_t geometry) {
    const Piece *piece = find_piece(level, COOK_CHUNK_GEOMETRY, geometry);
    return piece ? piece->block : NULL;
}

const CookTextureData *cook_texture_data(const CookLevel *level, uint32_t texture) {
    const Piece *piece = find_piece(level, COOK_CHUNK_TEXTURE, texture);
    return piece ? piece->block : NULL;
}

const CookGeometryData *cook_load_geometry(CookLevel *level, uint32_t geometry, CookError *error) {
    return acquire(level, COOK_CHUNK_GEOMETRY, geometry, error) == COOK_OK ? cook_geometry_data(level, geometry) : NULL;
}

const CookTextureData *cook_load_texture(CookLevel *level, uint32_t texture, CookError *error) {
    return acquire(level, COOK_CHUNK_TEXTURE, texture, error) == COOK_OK ? cook_texture_data(level, texture) : NULL;
}

void cook_free_geometry(CookLevel *level, uint32_t geometry) {
    release(level, COOK_CHUNK_GEOMETRY, geometry);
}

void cook_free_texture(CookLevel *level, uint32_t texture) {
    release(level, COOK_CHUNK_TEXTURE, texture);
}

// A pass over each use that a room makes of a piece, always in the same order, so that a failed load can be undone.
typedef struct Pass {
    CookLevel *level;
    bool releasing;
    uint64_t uses; // counted up when acquiring, and down when releasing
    CookStatus status;
    CookError *error;
} Pass;

static void use(Pass *pass, CookChunkKind kind, uint32_t index) {
    if (pass->releasing && pass->uses) {
        release(pass->level, kind, index);
        pass->uses--;
    } else if (!pass->releasing && pass->status == COOK_OK) {
        pass->status = acquire(pass->level, kind, index, pass->error);
        pass->uses += pass->status == COOK_OK;
    }
}

static void use_textures(Pass *pass, const CookMesh *mesh) {
    const CookWorld *world = &pass->level->world;
    for (uint32_t i = 0; i < mesh->draws.count; i++) {
        const CookMaterial *material = &world->materials[world->draws[mesh->draws.first + i].material];
        for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
            if (material->maps[slot].texture != COOK_NONE) {
                use(pass, COOK_CHUNK_TEXTURE, material->maps[slot].texture);
            }
        }
    }
}

static void pass_over_room(Pass *pass, uint32_t room) {
    const CookWorld *world = &pass->level->world;
    const CookRange objects = world->rooms[room].objects;
    use(pass, COOK_CHUNK_GEOMETRY, room);
    for (uint32_t i = 0; i < objects.count; i++) {
        const CookObject *object = &world->objects[objects.first + i];
        use(pass, COOK_CHUNK_GEOMETRY, object->geometry);
        for (uint32_t mesh = 0; mesh < object->meshes.count; mesh++) {
            use_textures(pass, &world->meshes[object->meshes.first + mesh]);
        }
    }
}

CookStatus cook_load_room(CookLevel *level, uint32_t room, CookError *error) {
    if (room >= level->world.room_count) {
        return cook_fail(error, COOK_ERROR_ARGUMENT, "there is no room %u", room);
    }
    if (level->rooms_loaded[room]) {
        return COOK_OK;
    }
    Pass pass = {.level = level, .error = error};
    pass_over_room(&pass, room);
    if (pass.status != COOK_OK) {
        pass.releasing = true;
        pass_over_room(&pass, room);
    }
    level->rooms_loaded[room] = pass.status == COOK_OK;
    return pass.status;
}

void cook_free_room(CookLevel *level, uint32_t room) {
    if (room < level->world.room_count && level->rooms_loaded[room]) {
        pass_over_room(&(Pass){.level = level, .releasing = true, .uses = UINT64_MAX}, room);
        level->rooms_loaded[room] = false;
    }
}

CookChunkInfo cook_chunk_info(const CookLevel *level, CookChunkKind kind, uint32_t index) {
    const Piece *piece = find_piece(level, kind, index);
    const PakEntry *entry = piece ? piece->entry : kind == COOK_CHUNK_WORLD && index == 0 ? level->world_entry : NULL;
    return entry ? (CookChunkInfo){entry->stored_size, entry->checksum} : (CookChunkInfo){0};
}

CookStatus cook_verify_part(const CookLevel *level, uint32_t part, uint32_t part_count, CookError *error) {
    uint32_t geometries = 0;
    uint32_t textures = 0;
    CookStatus status = COOK_OK;
    for (uint32_t i = 0; i < level->archive.entry_count && status == COOK_OK; i++) {
        const PakEntry *entry = &level->archive.entries[i];
        const bool is_geometry = cook_entry_is(entry, PAK_TAG_GEOMETRY);
        const bool is_texture = cook_entry_is(entry, PAK_TAG_TEXTURE);
        const bool is_mine = (uint64_t)i * part_count / level->archive.entry_count == part;
        if (is_mine && (is_geometry || is_texture)) {
            void *block = NULL;
            status = read_piece(level, is_geometry ? COOK_CHUNK_GEOMETRY : COOK_CHUNK_TEXTURE,
                                is_geometry ? geometries : textures, cook_allocator(level), &block, error);
            cook_release(cook_allocator(level), block);
        } else if (is_mine) {
            status = cook_archive_check(&level->archive, entry, error);
        }
        geometries += is_geometry;
        textures += is_texture;
    }
    return status;
}

CookStatus cook_verify(const CookLevel *level, CookError *error) {
    return cook_verify_part(level, 0, 1, error);
}
