#include "mesh/payload.h"

#include "base/cpu_variant.h"
#include "mesh/grid.h"
#include "runtime/geometry_words.h"

_Static_assert(sizeof(Vertex) == CHANNEL_COUNT * sizeof(uint32_t), "a vertex is one word of each channel, in order");

// Columns and planes are padded to a multiple of this, so that a small mesh is all done by vector code.
#define VECTOR_VERTICES 16

typedef struct Encoding {
    const Surface *surface;
    Grids grids;
    const uint32_t *order;            // the surface's vertex for each stored one
    uint32_t *columns[CHANNEL_COUNT]; // each channel's words, in that order and after a zero
    const Parents *parents;           // NULL unless it is on a grid
    const uint32_t *guessed_normals;  // the same
    uint8_t *planes[CHANNEL_COUNT];
} Encoding;

static size_t padded(uint32_t vertex_count) {
    return ((size_t)vertex_count + VECTOR_VERTICES - 1) / VECTOR_VERTICES * VECTOR_VERTICES;
}

static bool has_channel(const Surface *surface, Channel channel) {
    return channel == CHANNEL_COLOUR ? surface->has_colours : channel != CHANNEL_TANGENT || surface->has_tangents;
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

// Numbers the vertices by first use, and stores each index as how far it is behind the next new one. `numbers` starts
// as zeroes, and gets each vertex's number plus one. Returns the size.
static size_t encode_indices(const uint32_t *indices, size_t count, uint32_t *numbers, uint32_t *order,
                             uint8_t *bytes) {
    uint8_t *cursor = bytes;
    uint32_t next = 1;
#pragma GCC unroll 3 // each corner of a triangle has a pattern of its own for the branches to learn
    for (size_t i = 0; i < count; i++) {
        const uint32_t vertex = indices[i];
        if (!numbers[vertex]) {
            order[next - 1] = vertex;
            numbers[vertex] = next++;
            *cursor++ = 0;
            continue;
        }
        uint32_t behind = next - numbers[vertex];
        for (; behind >= 0x80; behind >>= 7) {
            *cursor++ = (uint8_t)(behind | 0x80);
        }
        *cursor++ = (uint8_t)behind;
    }
    return (size_t)(cursor - bytes);
}

static void gather_piece(void *context, size_t piece, Worker *worker) {
    (void)worker;
    const Encoding encoding = *(const Encoding *)context;
    const Vertex *vertices = encoding.surface->vertices;
    const CookRange range = piece_range(encoding.surface->vertex_count, piece);
    for (size_t i = range.first; i < (size_t)range.first + range.count; i++) {
        const Words words = {(uint8_t *)&vertices[encoding.order[i]], sizeof(uint32_t)};
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            encoding.columns[channel][i] = word_get(words, channel);
        }
    }
}

static uint32_t steps_of_bits(uint32_t bits, float steps_per_unit) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return (uint32_t)grid_steps(value, steps_per_unit);
}

// Makes the guesses for a mesh on a grid, from its indices as they are stored.
static void predict(Encoding *encoding, const uint32_t *numbers, Arena *scratch) {
    const Surface *surface = encoding->surface;
    uint32_t *stored = ARENA_ARRAY(scratch, uint32_t, 3 * (size_t)surface->triangle_count);
    const IndexList indices = {stored, 3 * surface->triangle_count, sizeof *stored};
    for (uint32_t i = 0; i < indices.count; i++) {
        stored[i] = numbers[surface->indices[i]] - 1;
    }
    Parents *parents = ARENA_ARRAY(scratch, Parents, surface->vertex_count);
    cook_predict_vertices(&(Predictor){.indices = indices}, parents, surface->vertex_count);
    encoding->parents = parents;

    uint32_t(*copies)[CHANNEL_COLOUR] = arena_allocate(scratch, surface->vertex_count, sizeof *copies);
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        for (Channel axis = CHANNEL_X; axis <= CHANNEL_Z; axis++) {
            copies[i][axis] = steps_of_bits(encoding->columns[axis][i], encoding->grids.position);
        }
    }
    cook_predict_normals(indices, copies, surface->vertex_count);
    encoding->guessed_normals = &copies[0][CHANNEL_NORMAL];
}

// Off the grid, each word is guessed to be the one before.
static const uint32_t *guesses_for(const Encoding *encoding, Channel channel, Arena *scratch) {
    if (!encoding->parents) {
        return encoding->columns[channel] - 1;
    }
    const Words words = {(uint8_t *)encoding->columns[channel], sizeof(uint32_t)};
    uint32_t *guesses = ARENA_ZEROED(scratch, uint32_t, padded(encoding->surface->vertex_count));
    for (size_t i = 0; i < encoding->surface->vertex_count; i++) {
        guesses[i] = channel == CHANNEL_NORMAL ? encoding->guessed_normals[i * CHANNEL_COLOUR]
                                               : word_guess(channel_is_bytes(channel), words, i, encoding->parents[i]);
    }
    return guesses;
}

static inline void store_differences(bool bytes, const uint32_t *words, const uint32_t *guesses, size_t count,
                                     uint8_t *restrict low, uint8_t *restrict second, uint8_t *restrict third,
                                     uint8_t *restrict high) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t difference = word_fold(bytes, word_sub(bytes, words[i], guesses[i]));
        low[i] = (uint8_t)difference;
        second[i] = (uint8_t)(difference >> 8);
        third[i] = (uint8_t)(difference >> 16);
        high[i] = (uint8_t)(difference >> 24);
    }
}

static void encode_channel(void *context, size_t index, Worker *worker) {
    const Encoding *encoding = context;
    const Channel channel = (Channel)index;
    if (!has_channel(encoding->surface, channel)) {
        return;
    }
    const size_t count = padded(encoding->surface->vertex_count);
    const float steps_per_unit = channel_grid(encoding->grids, channel);
    uint32_t *words = encoding->columns[channel];
    for (size_t i = 0; channel_is_direction(channel) && i < count; i++) {
        words[i] = word_of_direction(words[i]);
    }
    for (size_t i = 0; steps_per_unit && i < count; i++) {
        words[i] = steps_of_bits(words[i], steps_per_unit);
    }
    uint8_t *planes = encoding->planes[channel];
    store_differences(channel_is_bytes(channel), words, guesses_for(encoding, channel, worker->scratch), count, planes,
                      planes + count, planes + 2 * count, planes + 3 * count);
}
CPU_BUILD_VARIANT(encode_channel, (void *context, size_t index, Worker *worker), (context, index, worker))

// Returns the first plane.
static const uint8_t *lay_out(Encoding *encoding, Arena *arena, Arena *scratch) {
    const Surface *surface = encoding->surface;
    const size_t count = padded(surface->vertex_count);
    uint32_t *columns = arena_allocate(scratch, count + VECTOR_VERTICES, CHANNEL_COUNT * sizeof *columns);
    uint8_t *planes =
        arena_allocate(arena, count, 4 * (size_t)(CHANNEL_COLOUR + surface->has_colours + surface->has_tangents));
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        uint32_t *column = columns + channel * (count + VECTOR_VERTICES) + VECTOR_VERTICES;
        column[-1] = 0;
        memset(column + count - VECTOR_VERTICES, 0, VECTOR_VERTICES * sizeof *column);
        encoding->columns[channel] = column;
        encoding->planes[channel] = planes;
        planes += has_channel(surface, channel) ? 4 * count : 0;
    }
    return encoding->planes[0];
}

EncodedMesh payload_encode_mesh(const Surface *surface, Arena *arena) {
    Arena *scratch = surface->worker->scratch;
    const size_t index_count = 3 * (size_t)surface->triangle_count;
    uint32_t *numbers = ARENA_ZEROED(scratch, uint32_t, surface->vertex_count);
    uint32_t *order = ARENA_ARRAY(scratch, uint32_t, surface->vertex_count);
    Encoding encoding = {surface, grids_of(surface), .order = order};

    const ArenaMark mark = arena_mark(scratch);
    uint8_t *tail = ARENA_ARRAY(scratch, uint8_t, sizeof(Grids) + index_count * MAX_INDEX_BYTES);
    memcpy(tail, &encoding.grids, sizeof(Grids));
    const size_t tail_size =
        sizeof(Grids) + encode_indices(surface->indices, index_count, numbers, order, tail + sizeof(Grids));
    EncodedMesh encoded = {.tail = {arena_copy(arena, tail, tail_size, 1), tail_size}};
    arena_rewind(scratch, mark);

    encoded.planes = lay_out(&encoding, arena, scratch);
    surface_run(surface, piece_count(surface->vertex_count), gather_piece, &encoding);
    if (encoding.grids.position) {
        predict(&encoding, numbers, scratch);
    }
    const size_t end = surface->has_tangents ? CHANNEL_COUNT : CHANNEL_COLOUR + surface->has_colours;
    surface_run(surface, end, CPU_VARIANT(encode_channel, surface->settings->cpu), &encoding);
    return encoded;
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
                plane += padded(mesh->vertex_count);
            }
        }
        memcpy(tails, encoded[i].tail.data, encoded[i].tail.size);
        tails += encoded[i].tail.size;
    }
    return (Bytes){payload, size};
}
