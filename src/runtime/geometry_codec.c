#include "runtime/geometry_codec.h"

#include "base/vector.h"
#include "runtime/geometry_words.h"

#include <meshoptimizer.h>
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
        // meshoptimizer spends at most 17 bytes on a triangle, and 17 more on a run.
        const uint64_t index_count = world->meshes[totals->meshes.first + i].index_count;
        limit += index_count / 3 * 17 + (index_count / RUN_INDICES + 1) * (sizeof(RunHeader) + 17);
    }
    return limit;
}

uint64_t cook_geometry_decoded_size(const CookWorld *world, uint32_t geometry) {
    const CookGeometry *totals = &world->geometries[geometry];
    return geometry_planes(totals).size + totals->index_bytes;
}

// Adds `base` to each index, and returns the largest.
static uint32_t rebase_indices(void *indices, uint32_t count, uint32_t index_size, uint32_t base) {
    if (index_size == 2) {
        uint16_t *narrow = indices;
        uint16_t largest = 0;
        for (uint32_t i = 0; i < count; i++) {
            narrow[i] = (uint16_t)(narrow[i] + base);
            largest = narrow[i] > largest ? narrow[i] : largest;
        }
        return largest;
    }
    uint32_t *wide = indices;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        wide[i] += base;
        largest = max_u32(largest, wide[i]);
    }
    return largest;
}

// Moves `*cursor` past the mesh's runs.
static bool decode_indices(const CookMesh *mesh, const uint8_t **cursor, const uint8_t *end, uint8_t *indices) {
    for (uint32_t first = 0, count; first < mesh->index_count; first += count) {
        count = min_u32(mesh->index_count - first, RUN_INDICES);
        RunHeader header;
        if ((size_t)(end - *cursor) < sizeof header) {
            return false;
        }
        memcpy(&header, *cursor, sizeof header);
        *cursor += sizeof header;
        void *run = indices + (size_t)first * mesh->index_size;
        if (header.size > (size_t)(end - *cursor) ||
            meshopt_decodeIndexBuffer(run, count, mesh->index_size, *cursor, header.size) != 0 ||
            rebase_indices(run, count, mesh->index_size, header.base) >= mesh->vertex_count) {
            return false;
        }
        *cursor += header.size;
    }
    const size_t size = (size_t)mesh->index_count * mesh->index_size;
    memset(indices + size, 0, size % 4);
    return true;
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
        if (!decode_indices(mesh, &cursor, payload + payload_size, output.indices + mesh->index_offset) ||
            !decode_vertices(mesh, payload, &planes, &output)) {
            return false;
        }
    }
    *data = (CookGeometryData){memory, output.colours, output.tangents, output.indices};
    return cursor == payload + payload_size;
}
