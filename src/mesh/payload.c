#include "mesh/payload.h"

#include "runtime/geometry_words.h"

#include <meshoptimizer.h>
#include <string.h>

#define BLOCK_VERTICES 256

_Static_assert(sizeof(Vertex) == CHANNEL_COUNT * sizeof(uint32_t), "a vertex is one word of each channel, in order");

typedef struct Run {
    RunHeader header;
    uint8_t *bytes;
} Run;

typedef struct Encoding {
    const Surface *surface;
    uint8_t *planes;
    Run *runs;
    uint32_t run_count;
    size_t run_room;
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

// The codec is at its best when new vertices count up from 0, so a later run is stored less its first new vertex.
static void encode_run(const Encoding *encoding, uint32_t index, Arena *scratch) {
    Run *run = &encoding->runs[index];
    const uint32_t *indices = encoding->surface->indices + (size_t)index * RUN_INDICES;
    const uint32_t count = min_u32(3 * encoding->surface->triangle_count - index * RUN_INDICES, RUN_INDICES);
    if (run->header.base) {
        uint32_t *lowered = ARENA_ARRAY(scratch, uint32_t, count);
        for (size_t i = 0; i < count; i++) {
            lowered[i] = indices[i] - run->header.base;
        }
        indices = lowered;
    }
    run->header.size = (uint32_t)meshopt_encodeIndexBuffer(run->bytes, encoding->run_room, indices, count);
}

static void encode_part(void *context, size_t index, Worker *worker) {
    const Encoding *encoding = context;
    if (index == 0) {
        encode_vertices(encoding->surface, encoding->planes);
    } else {
        encode_run(encoding, (uint32_t)index - 1, worker->scratch);
    }
}

static void plan_runs(Encoding *encoding, Arena *scratch) {
    const Surface *surface = encoding->surface;
    const uint32_t index_count = 3 * surface->triangle_count;
    encoding->run_count = (index_count + RUN_INDICES - 1) / RUN_INDICES;
    encoding->run_room = meshopt_encodeIndexBufferBound(min_u32(index_count, RUN_INDICES), surface->vertex_count);
    encoding->runs = ARENA_ARRAY(scratch, Run, encoding->run_count);
    uint32_t base = 0;
    for (size_t run = 0; run < encoding->run_count; run++) {
        for (size_t i = 0; run > 0 && i < RUN_INDICES; i++) {
            base = max_u32(base, surface->indices[(run - 1) * RUN_INDICES + i] + 1);
        }
        encoding->runs[run] = (Run){{.base = base}, ARENA_ARRAY(scratch, uint8_t, encoding->run_room)};
    }
}

EncodedMesh payload_encode_mesh(const Surface *surface, Arena *arena) {
    const size_t channel_count = CHANNEL_COLOUR + surface->has_colours + surface->has_tangents;
    Encoding encoding = {surface, .planes = arena_allocate(arena, surface->vertex_count, 4 * channel_count)};
    plan_runs(&encoding, surface->worker->scratch);
    surface_run(surface, 1 + encoding.run_count, encode_part, &encoding);

    size_t size = 0;
    for (uint32_t i = 0; i < encoding.run_count; i++) {
        size += sizeof(RunHeader) + encoding.runs[i].header.size;
    }
    uint8_t *runs = ARENA_ARRAY(arena, uint8_t, size);
    uint8_t *cursor = runs;
    for (uint32_t i = 0; i < encoding.run_count; i++) {
        const Run *run = &encoding.runs[i];
        memcpy(cursor, &run->header, sizeof run->header);
        memcpy(cursor + sizeof run->header, run->bytes, run->header.size);
        cursor += sizeof run->header + run->header.size;
    }
    return (EncodedMesh){encoding.planes, {runs, size}};
}

Bytes payload_join(const Geometry *geometry, const EncodedMesh *encoded, Arena *arena) {
    const Planes planes = geometry_planes(&geometry->totals);
    size_t size = planes.size;
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        size += encoded[i].runs.size;
    }
    uint8_t *payload = ARENA_ARRAY(arena, uint8_t, size);
    uint8_t *runs = payload + planes.size;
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
        memcpy(runs, encoded[i].runs.data, encoded[i].runs.size);
        runs += encoded[i].runs.size;
    }
    return (Bytes){payload, size};
}
