// Fuzzes the runtime. The input is a run of chunks, each a tag, a uint32_t size and the payload; this packs them with
// the right checksums, so that damage reaches the validator and the decoders. What opens is then used as a game would.
#include "cook/pose.h"
#include "cook/visibility.h"
#include "runtime/format.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    MOST_CHUNKS = 16,
    CHUNK_HEADER = 8,
    FRAME_HEADER = 12,
    LARGEST_INPUT = 100000, // so that each payload is one raw zstd block
    LARGEST_ALLOCATION = 16 << 20,
};

static void *allocate(void *user, size_t size) {
    (void)user;
    return size <= LARGEST_ALLOCATION ? malloc(size) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

// RFC 8878: the magic number, a single segment with a 4-byte size, and one last raw block.
static size_t write_frame(uint8_t *frame, const uint8_t *payload, uint32_t size) {
    const uint32_t block_header = size << 3 | 1;
    memcpy(frame, (const uint8_t[]){0x28, 0xB5, 0x2F, 0xFD, 0xA0}, 5);
    memcpy(frame + 5, &size, 4);
    memcpy(frame + 9, &block_header, 3);
    memcpy(frame + FRAME_HEADER, payload, size);
    return FRAME_HEADER + size;
}

// The directory always has MOST_CHUNKS entries; those past the input's are empty, and of no known type.
static size_t write_pak(uint8_t *pak, const uint8_t *data, size_t size) {
    PakHeader *header = (PakHeader *)pak;
    PakEntry *entries = (PakEntry *)(header + 1);
    size_t offset = sizeof *header + MOST_CHUNKS * sizeof *entries;
    for (PakEntry *entry = entries; entry < entries + MOST_CHUNKS; entry++) {
        *entry = (PakEntry){.offset = offset};
        if (size >= CHUNK_HEADER) {
            uint32_t stated;
            memcpy(entry->tag, data, 4);
            memcpy(&stated, data + 4, 4);
            entry->size = stated < size - CHUNK_HEADER ? stated : size - CHUNK_HEADER;
            entry->stored_size = write_frame(pak + offset, data + CHUNK_HEADER, (uint32_t)entry->size);
            data += CHUNK_HEADER + entry->size;
            size -= CHUNK_HEADER + entry->size;
        }
        entry->checksum = XXH3_64bits(pak + offset, entry->stored_size);
        offset += entry->stored_size;
    }
    *header =
        (PakHeader){{0}, COOK_FORMAT_VERSION, MOST_CHUNKS, offset, XXH3_64bits(entries, MOST_CHUNKS * sizeof *entries)};
    memcpy(header->magic, PAK_MAGIC, sizeof header->magic);
    return offset;
}

static uint64_t read_mesh(const CookLevel *level, const CookGeometryData *data, const CookMesh *mesh) {
    const CookWorld *world = cook_world(level);
    uint64_t sum = 0;
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        const uint32_t vertex = cook_mesh_index(data, mesh, corner);
        if (vertex >= mesh->vertex_count) {
            abort();
        }
        sum += data->vertices[mesh->first_vertex + vertex].normal;
        sum += mesh->first_colour == COOK_NONE ? 0 : data->colours[mesh->first_colour + vertex];
        sum += mesh->first_tangent == COOK_NONE ? 0 : data->tangents[mesh->first_tangent + vertex];
    }
    for (uint32_t i = 0; i < mesh->draws.count * COOK_MAP_COUNT; i++) {
        const CookDraw *draw = &world->draws[mesh->draws.first + i / COOK_MAP_COUNT];
        const CookMap *map = &world->materials[draw->material].maps[i % COOK_MAP_COUNT];
        for (uint32_t mip = 0; map->texture != COOK_NONE && mip < world->textures[map->texture].mip_count; mip++) {
            const CookMip *texels = &cook_texture_data(level, map->texture)->mips[mip];
            sum += texels->bytes[texels->size - 1] + world->samplers[map->sampler].filter;
        }
    }
    return sum;
}

static uint64_t draw(CookLevel *level, const CookPose *pose, const CookVisible *visible) {
    const CookWorld *world = cook_world(level);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < visible->object_count; i++) {
        const CookObject *object = &world->objects[visible->objects[i]];
        sum += strlen(cook_string(world, object->name)) +
               (cook_object_volume(world, pose, visible->objects[i]).sphere.radius > 0);
        if (cook_load_room(level, object->room, NULL) != COOK_OK) {
            continue;
        }
        for (uint32_t mesh = object->meshes.first; mesh < object->meshes.first + object->meshes.count; mesh++) {
            sum += cook_mesh_matrix(world, pose, visible->objects[i], mesh).x.x > 0;
            sum += read_mesh(level, cook_geometry_data(level, object->geometry), &world->meshes[mesh]);
        }
    }
    return sum;
}

static uint64_t play(CookLevel *level, CookPose *pose, CookQuery *query) {
    const CookWorld *world = cook_world(level);
    uint64_t sum = cook_pose_set_time(pose, COOK_ALL_RIGS, 0.4F, NULL);
    for (uint32_t room = 0; room < world->room_count && room < 3; room++) {
        const CookVec3 eye = world->rooms[room].bounds.centroid.centre;
        const CookCamera camera = cook_camera(world, eye, world->summary->bounds.centroid.centre);
        sum += cook_find_node(world, room, "Spawn") +
               (cook_find_property(world, world->rooms[room].properties, "a") != NULL);
        sum += cook_room_at(world, eye) + cook_query_rooms_seen_from(query, room)->room_count;
        cook_query_set_shut(query, room, 1, room == 2);
        for (CookCull cull = COOK_CULL_DOORS; cull < COOK_CULL_NONE; cull++) {
            cook_query_set_cull(query, cull);
            sum += cook_query_run(query, &camera)->triangle_count;
        }
    }
    const CookCamera anywhere = cook_camera(world, (CookVec3){0}, (CookVec3){0});
    cook_query_set_cull(query, COOK_CULL_NONE);
    return sum + draw(level, pose, cook_query_run(query, &anywhere));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const CookAllocator allocator = {allocate, release, NULL};
    uint8_t *pak = malloc(sizeof(PakHeader) + MOST_CHUNKS * (sizeof(PakEntry) + FRAME_HEADER) + size);
    CookLevel *level =
        size <= LARGEST_INPUT ? cook_open_memory(pak, write_pak(pak, data, size), &allocator, NULL) : NULL;
    CookPose *pose = level ? cook_pose_create(level, NULL) : NULL;
    CookQuery *query = level ? cook_query_create(level, NULL) : NULL;
    if (pose && query) {
        // Kept, so that the compiler cannot drop the reads.
        volatile const uint64_t sum = play(level, pose, query) + cook_verify(level, NULL);
        (void)sum;
    }
    cook_query_destroy(query);
    cook_pose_destroy(pose);
    cook_close(level);
    free(pak);
    return 0;
}
