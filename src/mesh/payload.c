#include "mesh/payload.h"

#include "runtime/geometry_words.h"

#include <string.h>

#define BLOCK_VERTICES 256

_Static_assert(sizeof(Vertex) == CHANNEL_COUNT * sizeof(uint32_t), "a vertex is one word of each channel, in order");

typedef struct Encoding {
    const Surface *surface;
    uint8_t *planes;
    uint8_t *indices;
    size_t index_bytes;
} Encoding;

static bool has_channel(const Surface *surface, Channel channel) {
    return channel == CHANNEL_COLOUR ? surface->has_colours : channel != CHANNEL_TANGENT || surface->has_tangents;
}

static uint32_t vertex_word(const Vertex *vertex, Channel channel) {
    uint32_t word;
    memcpy(&word, (const char *)vertex + channel * sizeof word, sizeof word);
    return word;
}

// Each word is stored as its difference from that of the vertex before.
static void encode_block(const Surface *surface, Channel channel, uint32_t first, uint8_t *planes) {
    const size_t plane_size = surface->vertex_count;
    const uint32_t count = min_u32(surface->vertex_count - first, BLOCK_VERTICES);
    const Vertex *vertices = surface->vertices + first;
    uint32_t words[BLOCK_VERTICES + 1];
    words[0] = first ? vertex_word(vertices - 1, channel) : 0;
    for (size_t i = 0; i < count; i++) {
        words[i + 1] = vertex_word(&vertices[i], channel);
    }
    for (size_t i = 0; channel_is_direction(channel) && i <= count; i++) {
        words[i] = word_of_direction(words[i]);
    }
    const bool bytes = channel_is_bytes(channel);
    uint8_t *restrict low = planes + first;
    uint8_t *restrict second = low + plane_size;
    uint8_t *restrict third = second + plane_size;
    uint8_t *restrict high = third + plane_size;
    for (size_t i = 0; i < count; i++) {
        const uint32_t difference = word_fold(bytes, word_sub(bytes, words[i + 1], words[i]));
        low[i] = (uint8_t)difference;
        second[i] = (uint8_t)(difference >> 8);
        third[i] = (uint8_t)(difference >> 16);
        high[i] = (uint8_t)(difference >> 24);
    }
}

static void encode_vertices(const Surface *surface, uint8_t *planes) {
    for (uint32_t first = 0; first < surface->vertex_count; first += BLOCK_VERTICES) {
        uint8_t *channel_planes = planes;
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (has_channel(surface, channel)) {
                encode_block(surface, channel, first, channel_planes);
                channel_planes += 4 * (size_t)surface->vertex_count;
            }
        }
    }
}

// Vertices are in order of first use, so an index is stored as how far it is behind the next new one.
static size_t encode_indices(const uint32_t *indices, size_t count, uint8_t *bytes) {
    uint8_t *cursor = bytes;
    uint32_t next = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t behind = next - indices[i];
        next += indices[i] == next;
        for (; behind >= 0x80; behind >>= 7) {
            *cursor++ = (uint8_t)(behind | 0x80);
        }
        *cursor++ = (uint8_t)behind;
    }
    return (size_t)(cursor - bytes);
}

static void encode_half(void *context, size_t half, Worker *worker) {
    (void)worker;
    Encoding *encoding = context;
    const Surface *surface = encoding->surface;
    if (half == 0) {
        encode_vertices(surface, encoding->planes);
    } else {
        encoding->index_bytes =
            encode_indices(surface->indices, 3 * (size_t)surface->triangle_count, encoding->indices);
    }
}

EncodedMesh payload_encode_mesh(const Surface *surface, Arena *arena) {
    const size_t channel_count = CHANNEL_COLOUR + surface->has_colours + surface->has_tangents;
    Encoding encoding = {surface, arena_allocate(arena, surface->vertex_count, 4 * channel_count),
                         .indices =
                             arena_allocate(surface->worker->scratch, surface->triangle_count, 3 * MAX_INDEX_BYTES)};
    surface_run(surface, 2, encode_half, &encoding);
    return (EncodedMesh){encoding.planes,
                         {arena_copy(arena, encoding.indices, encoding.index_bytes, 1), encoding.index_bytes}};
}

Bytes payload_join(const Geometry *geometry, const EncodedMesh *encoded, Arena *arena) {
    const Planes planes = geometry_planes(&geometry->totals);
    size_t size = planes.size;
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        size += encoded[i].indices.size;
    }
    uint8_t *payload = ARENA_ARRAY(arena, uint8_t, size);
    uint8_t *indices = payload + planes.size;
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        const CookMesh *mesh = &geometry->meshes[i];
        const uint8_t *plane = encoded[i].planes;
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            const uint32_t first = channel_first(mesh, channel);
            for (unsigned byte = 0; first != COOK_NONE && byte < 4; byte++) {
                memcpy(payload + planes.offsets[channel][byte] + first, plane, mesh->vertex_count);
                plane += mesh->vertex_count;
            }
        }
        memcpy(indices, encoded[i].indices.data, encoded[i].indices.size);
        indices += encoded[i].indices.size;
    }
    return (Bytes){payload, size};
}
