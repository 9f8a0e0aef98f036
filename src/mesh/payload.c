#include "mesh/payload.h"

#include "mesh/grid.h"
#include "runtime/geometry_words.h"

_Static_assert(sizeof(Vertex) == CHANNEL_COUNT * sizeof(uint32_t), "a vertex is one word of each channel, in order");

typedef struct Encoding {
    const Surface *surface;
    Grids grids;
    uint8_t *planes;
    uint8_t *indices;
    size_t index_bytes;
} Encoding;

// The guesses for a mesh on a grid.
typedef struct Guide {
    Predictor predictor;
    Parents parents[BLOCK_VERTICES]; // of the current block
    Words normals;
} Guide;

static bool has_channel(const Surface *surface, Channel channel) {
    return channel == CHANNEL_COLOUR ? surface->has_colours : channel != CHANNEL_TANGENT || surface->has_tangents;
}

static Words words_of(const Surface *surface, Channel channel) {
    return (Words){(uint8_t *)surface->vertices + channel * sizeof(uint32_t), sizeof(Vertex)};
}

// A mesh is counted in steps of a grid only if all of it was snapped to that grid.
static Grids grids_of(const Surface *surface) {
    Grids grids = {surface->steps_per_unit, surface->steps_per_unit ? UV_STEPS_PER_UNIT : 0};
    for (uint32_t i = 0; surface->steps_per_unit && i < surface->vertex_count; i++) {
        const CookVertex vertex = surface->vertices[i].base;
        for (int axis = 0; axis < 3; axis++) {
            grids.position = grid_reaches(vec3_at(vertex.position, axis), grids.position) ? grids.position : 0;
        }
        grids.uv = grid_reaches(vertex.u, grids.uv) && grid_reaches(vertex.v, grids.uv) ? grids.uv : 0;
    }
    return grids;
}

// Turns the block's attributes into words, where they lie.
static void make_words(Channel channel, float steps_per_unit, Words words, CookRange block) {
    const size_t end = (size_t)block.first + block.count;
    for (size_t i = block.first; channel_is_direction(channel) && i < end; i++) {
        word_set(words, i, word_of_direction(word_get(words, i)));
    }
    for (size_t i = block.first; steps_per_unit && i < end; i++) {
        const uint32_t bits = word_get(words, i);
        float value;
        memcpy(&value, &bits, sizeof value);
        word_set(words, i, (uint32_t)grid_steps(value, steps_per_unit));
    }
}

static void store_differences(bool bytes, const uint32_t *values, const uint32_t *guesses, size_t count,
                              uint8_t *restrict low, size_t plane_size) {
    uint8_t *restrict second = low + plane_size;
    uint8_t *restrict third = second + plane_size;
    uint8_t *restrict high = third + plane_size;
    for (size_t i = 0; i < count; i++) {
        const uint32_t difference = word_fold(bytes, word_sub(bytes, values[i], guesses[i]));
        low[i] = (uint8_t)difference;
        second[i] = (uint8_t)(difference >> 8);
        third[i] = (uint8_t)(difference >> 16);
        high[i] = (uint8_t)(difference >> 24);
    }
}

// Without `guide`, each word is guessed to be the one before.
static void encode_block(const Surface *surface, Channel channel, CookRange block, const Guide *guide,
                         uint8_t *planes) {
    const Words words = words_of(surface, channel);
    const bool bytes = channel_is_bytes(channel);
    uint32_t values[1 + BLOCK_VERTICES];
    uint32_t guesses[BLOCK_VERTICES];
    values[0] = block.first ? word_get(words, block.first - 1) : 0;
    for (size_t i = 0; i < block.count; i++) {
        values[1 + i] = word_get(words, block.first + i);
    }
    for (size_t i = 0; guide && i < block.count; i++) {
        guesses[i] = channel == CHANNEL_NORMAL ? word_get(guide->normals, block.first + i)
                                               : word_guess(bytes, words, block.first + i, guide->parents[i]);
    }
    store_differences(bytes, values + 1, guide ? guesses : values, block.count, planes + block.first,
                      surface->vertex_count);
}

static Guide *guide_create(const Surface *surface, Arena *scratch) {
    const IndexList indices = {surface->indices, 3 * surface->triangle_count, sizeof *surface->indices};
    uint32_t(*copies)[CHANNEL_COLOUR] = arena_allocate(scratch, surface->vertex_count, sizeof *copies);
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            copies[i][axis] =
                (uint32_t)grid_steps(vec3_at(surface->vertices[i].base.position, axis), surface->steps_per_unit);
        }
    }
    cook_predict_normals(indices, copies, surface->vertex_count);
    Guide *guide = ARENA_ARRAY(scratch, Guide, 1);
    guide->predictor = (Predictor){.indices = indices};
    guide->normals = (Words){(uint8_t *)&copies[0][CHANNEL_NORMAL], sizeof *copies};
    return guide;
}

static void encode_vertices(const Surface *surface, Grids grids, uint8_t *planes, Arena *scratch) {
    Guide *guide = grids.position ? guide_create(surface, scratch) : NULL;
    for (CookRange block = {0}; block.first < surface->vertex_count; block.first += block.count) {
        block.count = min_u32(surface->vertex_count - block.first, BLOCK_VERTICES);
        if (guide) {
            cook_predict_vertices(&guide->predictor, guide->parents, block.count);
        }
        uint8_t *channel_planes = planes;
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (has_channel(surface, channel)) {
                make_words(channel, channel_grid(grids, channel), words_of(surface, channel), block);
                encode_block(surface, channel, block, guide, channel_planes);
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
    Encoding *encoding = context;
    const Surface *surface = encoding->surface;
    if (half == 0) {
        encode_vertices(surface, encoding->grids, encoding->planes, worker->scratch);
    } else {
        encoding->index_bytes =
            encode_indices(surface->indices, 3 * (size_t)surface->triangle_count, encoding->indices);
    }
}

EncodedMesh payload_encode_mesh(const Surface *surface, Arena *arena) {
    const size_t channel_count = CHANNEL_COLOUR + surface->has_colours + surface->has_tangents;
    const size_t most_index_bytes = 3 * (size_t)surface->triangle_count * MAX_INDEX_BYTES;
    uint8_t *tail = ARENA_ARRAY(surface->worker->scratch, uint8_t, sizeof(Grids) + most_index_bytes);
    Encoding encoding = {surface, grids_of(surface), arena_allocate(arena, surface->vertex_count, 4 * channel_count),
                         .indices = tail + sizeof(Grids)};
    memcpy(tail, &encoding.grids, sizeof(Grids));
    surface_run(surface, 2, encode_half, &encoding);
    const size_t tail_size = sizeof(Grids) + encoding.index_bytes;
    return (EncodedMesh){encoding.planes, {arena_copy(arena, tail, tail_size, 1), tail_size}};
}

Bytes payload_join(const Geometry *geometry, const EncodedMesh *encoded, Arena *arena) {
    const Planes planes = geometry_planes(&geometry->totals);
    size_t size = planes.size;
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        size += encoded[i].tail.size;
    }
    uint8_t *payload = ARENA_ARRAY(arena, uint8_t, size);
    uint8_t *tails = payload + planes.size;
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
        memcpy(tails, encoded[i].tail.data, encoded[i].tail.size);
        tails += encoded[i].tail.size;
    }
    return (Bytes){payload, size};
}
