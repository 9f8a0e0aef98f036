#include "source/ase_tokens.h"

enum {
    POOL_ALIGNMENT = 64, // no two threads write to one cache line
    // A run's token, the largest record, and a jump with its address.
    BLOCK_RESERVE = 2 * sizeof(AseToken) + sizeof(AseFace) + sizeof(void *),
};

static void destroy_arena(void *arena) {
    arena_destroy(arena);
}

void ase_pool_start(AsePool *pool, Arena *scratch, size_t slab_size) {
    pool->slab = ARENA_ARRAY(scratch, uint8_t, slab_size);
    pool->slab_size = slab_size;
    atomic_init(&pool->used, 0);
    pool->overflow = arena_defer(scratch, destroy_arena, arena_create_shared(NULL));
}

void *ase_pool_take(AsePool *pool, size_t size) {
    const size_t rounded = (size + POOL_ALIGNMENT - 1) / POOL_ALIGNMENT * POOL_ALIGNMENT;
    const size_t start = atomic_fetch_add_explicit(&pool->used, rounded, memory_order_relaxed);
    return start + rounded <= pool->slab_size ? pool->slab + start : arena_allocate(pool->overflow, size, 1);
}

static void take_block(AseWriter *writer, size_t room) {
    const size_t size = room < writer->block_size ? writer->block_size : room + 1;
    writer->out = ase_pool_take(writer->pool, size + BLOCK_RESERVE);
    writer->limit = writer->out + size;
}

AseWriter ase_writer(AsePool *pool, size_t block_size) {
    AseWriter writer = {.run_tag = ASE_TAG_UNKNOWN, .pool = pool, .block_size = block_size};
    take_block(&writer, 0);
    return writer;
}

// Writes a token where `room` more bytes can follow it.
static AseToken *add_token(AseWriter *writer, AseTag tag, uint32_t first, size_t room) {
    if (writer->limit - writer->out <= (ptrdiff_t)(sizeof(AseToken) + room)) {
        AseToken *jump = (AseToken *)writer->out;
        take_block(writer, sizeof(AseToken) + room);
        *jump = (AseToken){.tag = ASE_TOKEN_JUMP};
        memcpy(jump + 1, &writer->out, sizeof writer->out);
    }
    AseToken *token = (AseToken *)writer->out;
    *token = (AseToken){tag, writer->line, first, (uint32_t)room};
    writer->out += sizeof *token + room;
    return token;
}

void ase_end_run(AseWriter *writer) {
    if (writer->run_tag != ASE_TAG_UNKNOWN) {
        writer->run->size = (uint32_t)(writer->out - (uint8_t *)(writer->run + 1));
        writer->run_tag = ASE_TAG_UNKNOWN;
    }
}

void ase_start_run(AseWriter *writer, AseTag list, uint32_t number) {
    // q3map2 lists every face normal before any vertex normal, which would leave an empty run for each.
    if (writer->run_tag == list && writer->out == (uint8_t *)(writer->run + 1)) {
        writer->run->first = number;
    } else {
        ase_end_run(writer);
        writer->run = add_token(writer, list, number, 0);
        writer->run_tag = list;
    }
    writer->number = number;
}

void ase_write_token(AseWriter *writer, AseTag tag, uint32_t first, const char *text, size_t length) {
    ase_end_run(writer);
    const size_t room = (length + sizeof(uint32_t)) / sizeof(uint32_t) * sizeof(uint32_t);
    char *copy = (char *)(add_token(writer, tag, first, room) + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
}
