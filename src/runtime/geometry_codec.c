#include "runtime/geometry_codec.h"

#include "base/vector.h"
#include "runtime/geometry_words.h"

#include <string.h>

#define VERTEX_WORDS (sizeof(CookVertex) / sizeof(uint32_t))
#define BLOCK_VERTICES 256
#define EXPONENT_BITS 0x7F800000U

// The decoded arrays, while they are writable.
typedef struct Output {
    uint32_t *vertices, *colours, *tangents;
    uint8_t *indices;
} Output;

uint64_t cook_geometry_payload_limit(const CookWorld *world, uint32_t geometry) {
    const CookGeometry *totals = &world->geometries[geometry];
    uint64_t limit = geometry_planes(totals).size;
    for (uint32_t i = 0; i < totals->meshes.count; i++) {
        limit += (uint64_t)world->meshes[totals->meshes.first + i].index_count * MAX_INDEX_BYTES;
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

// Decodes `count` words that follow `*previous` into every `stride`th word of `out`. False if a float is not finite.
static bool decode_words(Channel channel, const uint8_t *payload, const uint64_t planes[4], uint32_t count,
                         uint32_t *previous, uint32_t *out, size_t stride) {
    const bool bytes = channel_is_bytes(channel);
    uint32_t words[BLOCK_VERTICES];
    for (size_t i = 0; i < count; i++) {
        words[i] =
            word_unfold(bytes, payload[planes[0] + i] | (uint32_t)payload[planes[1] + i] << 8 |
                                   (uint32_t)payload[planes[2] + i] << 16 | (uint32_t)payload[planes[3] + i] << 24);
    }
    uint32_t word = *previous;
    for (size_t i = 0; i < count; i++) {
        words[i] = word = word_add(bytes, word, words[i]);
    }
    *previous = word;
    uint32_t infinite = 0;
    for (size_t i = 0; i < count; i++) {
        words[i] = channel_is_direction(channel) ? direction_of_word(words[i]) : words[i];
        infinite |= (words[i] & EXPONENT_BITS) == EXPONENT_BITS;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&out[i * stride], &words[i], sizeof *out);
    }
    return bytes || !infinite;
}

static bool decode_vertices(const CookMesh *mesh, const uint8_t *payload, const Planes *planes, const Output *output) {
    uint32_t previous[CHANNEL_COUNT] = {0};
    for (uint32_t done = 0, count; done < mesh->vertex_count; done += count) {
        count = min_u32(mesh->vertex_count - done, BLOCK_VERTICES);
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (channel_first(mesh, channel) == COOK_NONE) {
                continue;
            }
            const size_t first = (size_t)channel_first(mesh, channel) + done;
            const size_t stride = channel < CHANNEL_COLOUR ? VERTEX_WORDS : 1;
            uint32_t *out = channel == CHANNEL_COLOUR    ? output->colours
                            : channel == CHANNEL_TANGENT ? output->tangents
                                                         : output->vertices + channel;
            if (!decode_words(channel, payload + first, planes->offsets[channel], count, &previous[channel],
                              out + first * stride, stride)) {
                return false;
            }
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
    Output output = {.vertices = memory};
    output.colours = output.vertices + VERTEX_WORDS * totals->vertex_count;
    output.tangents = output.colours + totals->colour_count;
    output.indices = (uint8_t *)(output.tangents + totals->tangent_count);

    const uint8_t *cursor = payload + planes.size;
    for (uint32_t i = 0; i < totals->meshes.count; i++) {
        const CookMesh *mesh = &world->meshes[totals->meshes.first + i];
        cursor = decode_indices(*mesh, cursor, payload + payload_size, output.indices + mesh->index_offset);
        if (!cursor || !decode_vertices(mesh, payload, &planes, &output)) {
            return false;
        }
    }
    *data = (CookGeometryData){memory, output.colours, output.tangents, output.indices};
    return cursor == payload + payload_size;
}
