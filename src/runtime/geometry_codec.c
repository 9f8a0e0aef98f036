#include "runtime/geometry_codec.h"

#include "base/vector.h"
#include "runtime/geometry_words.h"

#define EXPONENT_BITS 0x7F800000U

// A payload, and the arrays that it is being decoded into.
typedef struct Decoding {
    const uint8_t *payload;
    Planes planes;
    uint8_t *vertices, *colours, *tangents, *indices;
} Decoding;

uint64_t cook_geometry_payload_limit(const CookWorld *world, uint32_t geometry) {
    const CookGeometry *totals = &world->geometries[geometry];
    uint64_t limit = geometry_planes(totals).size;
    for (uint32_t i = 0; i < totals->meshes.count; i++) {
        limit += sizeof(Grids) + (uint64_t)world->meshes[totals->meshes.first + i].index_count * MAX_INDEX_BYTES;
    }
    return limit;
}

uint64_t cook_geometry_decoded_size(const CookWorld *world, uint32_t geometry) {
    const CookGeometry *totals = &world->geometries[geometry];
    return geometry_planes(totals).size + totals->index_bytes;
}

// Seven bits to a byte, lowest first. Returns what follows it, or NULL.
static const uint8_t *read_number(const uint8_t *cursor, const uint8_t *end, uint64_t *number) {
    *number = 0;
    for (unsigned shift = 0; cursor < end && shift < 7 * MAX_INDEX_BYTES; shift += 7) {
        *number |= (uint64_t)(*cursor & 0x7F) << shift;
        if (*cursor++ < 0x80) {
            return cursor;
        }
    }
    return NULL;
}

// Returns what follows the mesh's indices, or NULL.
static const uint8_t *decode_indices(CookMesh mesh, const uint8_t *cursor, const uint8_t *end, void *indices) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < mesh.index_count; i++) {
        uint64_t behind;
        cursor = read_number(cursor, end, &behind);
        if (!cursor || behind > next) {
            return NULL;
        }
        if (mesh.index_size == 2) {
            ((uint16_t *)indices)[i] = (uint16_t)(next - behind);
        } else {
            ((uint32_t *)indices)[i] = (uint32_t)(next - behind);
        }
        next += behind == 0;
    }
    const size_t size = (size_t)mesh.index_count * mesh.index_size;
    memset((uint8_t *)indices + size, 0, size % 4);
    return next == mesh.vertex_count ? cursor : NULL;
}

static Words words_of(const Decoding *decoding, const CookMesh *mesh, Channel channel) {
    const size_t first = channel_first(mesh, channel);
    if (channel < CHANNEL_COLOUR) {
        return (Words){decoding->vertices + first * sizeof(CookVertex) + channel * sizeof(uint32_t),
                       sizeof(CookVertex)};
    }
    return (Words){(channel == CHANNEL_COLOUR ? decoding->colours : decoding->tangents) + first * sizeof(uint32_t),
                   sizeof(uint32_t)};
}

// Adds each stored difference to its guess. Without `parents` that is the word before; with them, a normal's guess
// is already in its place.
static void decode_block(Channel channel, const uint8_t *payload, const uint64_t planes[4], CookRange block,
                         const Parents *parents, Words words) {
    const bool bytes = channel_is_bytes(channel);
    uint32_t differences[BLOCK_VERTICES];
    for (size_t i = 0; i < block.count; i++) {
        const uint8_t *at = payload + block.first + i;
        differences[i] = word_unfold(bytes, at[planes[0]] | (uint32_t)at[planes[1]] << 8 |
                                                (uint32_t)at[planes[2]] << 16 | (uint32_t)at[planes[3]] << 24);
    }
    uint32_t word = block.first ? word_get(words, block.first - 1) : 0;
    for (size_t i = 0; i < block.count; i++) {
        if (parents) {
            word = channel == CHANNEL_NORMAL ? word_get(words, block.first + i)
                                             : word_guess(bytes, words, block.first + i, parents[i]);
        }
        word = word_add(bytes, word, differences[i]);
        word_set(words, block.first + i, word);
    }
}

// Turns words into what they stand for. False if a float is not finite.
static bool finish_channel(Channel channel, float steps_per_unit, Words words, uint32_t count) {
    if (channel_is_bytes(channel)) {
        for (size_t i = 0; channel_is_direction(channel) && i < count; i++) {
            word_set(words, i, direction_of_word(word_get(words, i)));
        }
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t word = word_get(words, i);
        if (steps_per_unit != 0) {
            const float value = (float)(int32_t)word / steps_per_unit;
            memcpy(&word, &value, sizeof word);
            word_set(words, i, word);
        }
        if ((word & EXPONENT_BITS) == EXPONENT_BITS) {
            return false;
        }
    }
    return true;
}

// Those from `first` up to `end`. `indices` is NULL for a mesh that is not on a grid.
static void decode_channels(const CookMesh *mesh, const IndexList *indices, Channel first, Channel end,
                            const Decoding *decoding) {
    Predictor predictor;
    Parents parents[BLOCK_VERTICES];
    if (indices) {
        predictor = (Predictor){.indices = *indices};
    }
    for (CookRange block = {0}; block.first < mesh->vertex_count; block.first += block.count) {
        block.count = min_u32(mesh->vertex_count - block.first, BLOCK_VERTICES);
        if (indices) {
            cook_predict_vertices(&predictor, parents, block.count);
        }
        for (Channel channel = first; channel < end; channel++) {
            if (channel_first(mesh, channel) != COOK_NONE) {
                decode_block(channel, decoding->payload + channel_first(mesh, channel),
                             decoding->planes.offsets[channel], block, indices ? parents : NULL,
                             words_of(decoding, mesh, channel));
            }
        }
    }
}

// The mesh's indices must be decoded already.
static bool decode_vertices(const CookMesh *mesh, Grids grids, const Decoding *decoding) {
    if (grids.position != 0) {
        const IndexList indices = {decoding->indices + mesh->index_offset, mesh->index_count, mesh->index_size};
        decode_channels(mesh, &indices, CHANNEL_X, CHANNEL_NORMAL, decoding);
        cook_predict_normals(indices, words_of(decoding, mesh, CHANNEL_X).first, mesh->vertex_count);
        decode_channels(mesh, &indices, CHANNEL_NORMAL, CHANNEL_COUNT, decoding);
    } else {
        decode_channels(mesh, NULL, CHANNEL_X, CHANNEL_COUNT, decoding);
    }
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (channel_first(mesh, channel) != COOK_NONE &&
            !finish_channel(channel, channel_grid(grids, channel), words_of(decoding, mesh, channel),
                            mesh->vertex_count)) {
            return false;
        }
    }
    return true;
}

bool cook_decode_geometry(const CookWorld *world, uint32_t geometry, const uint8_t *payload, size_t payload_size,
                          void *memory, CookGeometryData *data) {
    const CookGeometry *totals = &world->geometries[geometry];
    const Planes planes = geometry_planes(totals);
    if (totals->meshes.count == 0) {
        *data = (CookGeometryData){0};
        return payload_size == 0;
    }
    if (payload_size < planes.size) {
        return false;
    }
    Decoding decoding = {payload, planes, .vertices = memory};
    decoding.colours = decoding.vertices + sizeof(CookVertex) * totals->vertex_count;
    decoding.tangents = decoding.colours + sizeof(uint32_t) * totals->colour_count;
    decoding.indices = decoding.tangents + sizeof(CookDirection) * totals->tangent_count;

    const uint8_t *cursor = payload + planes.size;
    const uint8_t *end = payload + payload_size;
    for (uint32_t i = 0; i < totals->meshes.count; i++) {
        const CookMesh *mesh = &world->meshes[totals->meshes.first + i];
        Grids grids;
        if ((size_t)(end - cursor) < sizeof grids) {
            return false;
        }
        memcpy(&grids, cursor, sizeof grids);
        cursor = decode_indices(*mesh, cursor + sizeof grids, end, decoding.indices + mesh->index_offset);
        if (!cursor || !decode_vertices(mesh, grids, &decoding)) {
            return false;
        }
    }
    *data =
        (CookGeometryData){memory, (const void *)decoding.colours, (const void *)decoding.tangents, decoding.indices};
    return cursor == end;
}
