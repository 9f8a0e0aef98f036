// The runtime's reader: loading, sharing, the caller's allocator, and damage.
#include "cooking.h"
#include "runtime/format.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

typedef struct Counter {
    size_t calls, live;
    size_t failing_call; // from 1; 0 for none
} Counter;

static void *counted_allocate(void *user, size_t size) {
    Counter *counter = user;
    if (++counter->calls == counter->failing_call) {
        return NULL;
    }
    counter->live++;
    return malloc(size);
}

static void counted_release(void *user, void *block) {
    ((Counter *)user)->live--;
    free(block);
}

static uint8_t *copy_of(Fixture *fixture, Bytes bytes) {
    return arena_copy(fixture->arena, bytes.data, bytes.size, 1);
}

static void rooms_load_alone_and_share_textures(void **state) {
    CookLevel *level = fixture_open(*state, fixture_small_pak(*state));
    const CookWorld *world = cook_world(level);
    assert_int_equal(cook_find_room(world, "den"), 1);
    assert_int_equal(cook_find_room(world, "attic"), COOK_NONE);
    assert_int_equal(world->texture_count, 2);
    assert_string_equal(cook_string(world, world->textures[0].name), "both.tga");
    assert_null(cook_geometry_data(level, 0));

    assert_int_equal(cook_load_room(level, 0, NULL), COOK_OK);
    const CookTextureData *shared = cook_texture_data(level, 0);
    assert_non_null(shared);
    assert_null(cook_texture_data(level, 1));
    assert_null(cook_geometry_data(level, 1));

    assert_int_equal(cook_load_room(level, 1, NULL), COOK_OK);
    assert_int_equal(cook_load_room(level, 1, NULL), COOK_OK);
    cook_free_room(level, 0);
    cook_free_room(level, 0);
    assert_null(cook_geometry_data(level, 0));
    assert_ptr_equal(cook_texture_data(level, 0), shared);

    cook_free_room(level, 1);
    assert_null(cook_texture_data(level, 0));
    assert_null(cook_texture_data(level, 1));
}

static void an_index_out_of_range_is_an_error(void **state) {
    CookLevel *level = fixture_open(*state, fixture_small_pak(*state));
    CookError error;
    assert_int_equal(cook_load_room(level, 2, &error), COOK_ERROR_ARGUMENT);
    assert_string_equal(error.message, "there is no room 2");
    assert_null(cook_load_texture(level, COOK_NONE, &error));
    assert_null(cook_load_geometry(level, 2, NULL));
    assert_int_equal(cook_chunk_info(level, COOK_CHUNK_TEXTURE, 2).stored_size, 0);
}

static void each_failed_allocation_is_reported_and_leaks_nothing(void **state) {
    const char *path = fixture_write(*state, scratch_folder(*state), "level.pak", fixture_small_pak(*state));
    Counter counter = {0};
    do {
        counter = (Counter){.failing_call = counter.failing_call + 1};
        CookError error = {0};
        CookLevel *level = cook_open_file(path, &(CookAllocator){counted_allocate, counted_release, &counter}, &error);
        const size_t when_open = counter.live;
        if (level && cook_load_room(level, 1, &error) != COOK_OK) {
            assert_int_equal(counter.live, when_open);
        }
        cook_close(level);
        assert_int_equal(error.status, counter.calls >= counter.failing_call ? COOK_ERROR_MEMORY : COOK_OK);
        assert_int_equal(counter.live, 0);
    } while (counter.calls >= counter.failing_call);
    assert_true(counter.failing_call > 10);
}

static void a_read_gives_one_block_that_the_level_does_not_keep(void **state) {
    CookLevel *level = fixture_open(*state, fixture_small_pak(*state));
    Counter counter = {0};
    const CookAllocator counted = {counted_allocate, counted_release, &counter};
    CookGeometryData *geometry = cook_read_geometry(level, 1, &counted, NULL);
    CookTextureData *texture = cook_read_texture(level, 1, NULL, NULL);
    assert_int_equal(counter.live, 1);
    assert_non_null(texture);
    assert_null(cook_geometry_data(level, 1));
    assert_null(cook_texture_data(level, 1));
    assert_memory_equal(geometry->vertices, cook_load_geometry(level, 1, NULL)->vertices,
                        cook_world(level)->geometries[1].vertex_count * sizeof(CookVertex));
    counted_release(&counter, geometry);
    free(texture);
    CookError error;
    assert_null(cook_read_texture(level, 2, NULL, &error));
    assert_string_equal(error.message, "there is no texture 2");
}

static CookStatus verify(const uint8_t *bytes, size_t size) {
    CookError error = {0};
    CookLevel *level = cook_open_memory(bytes, size, NULL, &error);
    if (level) {
        cook_verify(level, &error);
    }
    cook_close(level);
    return error.status;
}

static void every_truncation_and_changed_byte_is_refused(void **state) {
    const Bytes pak = fixture_small_pak(*state);
    uint8_t *bytes = copy_of(*state, pak);
    assert_int_equal(verify(bytes, pak.size), COOK_OK);
    for (size_t at = 0; at < pak.size; at++) {
        assert_int_equal(verify(bytes, at), COOK_ERROR_DAMAGED);
        for (unsigned change = 1; change < 256; change++) {
            bytes[at] = pak.data[at] ^ change;
            assert_int_not_equal(verify(bytes, pak.size), COOK_OK);
        }
        bytes[at] = pak.data[at];
    }
}

// Follows every index as a game would, so that a sanitizer sees any that the validator let through.
static uint64_t use_everything(CookLevel *level) {
    const CookWorld *world = cook_world(level);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < world->door_count; i++) {
        sum += strlen(cook_string(world, world->rooms[world->doors[i].to].id));
    }
    for (uint32_t i = 0; i < world->object_count; i++) {
        const CookObject *object = &world->objects[i];
        if (cook_load_room(level, object->room, NULL) != COOK_OK) {
            continue;
        }
        const CookGeometryData *data = cook_geometry_data(level, object->geometry);
        for (const CookMesh *mesh = world->meshes + object->meshes.first;
             mesh < world->meshes + object->meshes.first + object->meshes.count; mesh++) {
            for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
                assert_true(cook_mesh_index(data, mesh, corner) < mesh->vertex_count);
                sum += data->vertices[mesh->first_vertex + cook_mesh_index(data, mesh, corner)].normal;
            }
        }
    }
    return sum;
}

static void structure_is_validated_apart_from_checksums(void **state) {
    Fixture *fixture = *state;
    const Bytes pak = fixture_small_pak(fixture);
    size_t refused = 0;
    size_t used = 0;
    for (uint32_t chunk = 0; chunk < ((const PakHeader *)pak.data)->chunk_count; chunk++) {
        const Bytes payload = pak_payload(fixture, pak, chunk);
        uint8_t *bytes = copy_of(fixture, payload);
        for (size_t trial = 0; trial < 3 * payload.size; trial++) {
            const size_t at = trial / 3;
            bytes[at] ^= (const uint8_t[]){0x01, 0x10, 0xFF}[trial % 3];
            const Bytes changed = pak_with_payload(fixture, pak, chunk, (Bytes){bytes, payload.size});
            CookLevel *level = cook_open_memory(changed.data, changed.size, NULL, NULL);
            refused += !level;
            used += level && use_everything(level);
            cook_close(level);
            bytes[at] = payload.data[at];
        }
    }
    assert_true(refused > 500 && used > 500);
}

static void a_newer_version_is_refused_by_naming_both(void **state) {
    const Bytes pak = fixture_small_pak(*state);
    PakHeader *header = (PakHeader *)copy_of(*state, pak);
    header->version = 77;
    CookError error;
    assert_null(cook_open_memory(header, pak.size, NULL, &error));
    assert_int_equal(error.status, COOK_ERROR_VERSION);
    assert_string_equal(error.message, "the pak has format version 77, and this reader knows version 1");
}

static Bytes with_unknown_chunk(Fixture *fixture, Bytes pak, uint32_t flags) {
    const uint32_t count = ((const PakHeader *)pak.data)->chunk_count;
    const size_t directory_end = sizeof(PakHeader) + count * sizeof(PakEntry);
    const size_t size = pak.size + sizeof(PakEntry) + 1;
    uint8_t *bytes = ARENA_ZEROED(fixture->arena, uint8_t, size);
    memcpy(bytes, pak.data, directory_end);
    memcpy(bytes + directory_end + sizeof(PakEntry), pak.data + directory_end, pak.size - directory_end);
    PakHeader *header = (PakHeader *)bytes;
    PakEntry *entries = (PakEntry *)(header + 1);
    for (uint32_t i = 0; i < count; i++) {
        entries[i].offset += sizeof(PakEntry);
    }
    entries[count] = (PakEntry){{'N', 'E', 'X', 'T'}, flags, size - 1, 1, 1, XXH3_64bits(bytes + size - 1, 1)};
    header->file_size = size;
    header->checksum = XXH3_64bits(entries, ++header->chunk_count * sizeof(PakEntry));
    return (Bytes){bytes, size};
}

static void an_unknown_chunk_is_skipped_unless_it_is_required(void **state) {
    const Bytes pak = fixture_small_pak(*state);
    const Bytes optional = with_unknown_chunk(*state, pak, 0);
    const Bytes required = with_unknown_chunk(*state, pak, PAK_CHUNK_REQUIRED);
    assert_int_equal(verify(optional.data, optional.size), COOK_OK);
    assert_int_equal(verify(required.data, required.size), COOK_ERROR_VERSION);
}

static void a_file_cut_short_while_open_is_an_error(void **state) {
    const Bytes pak = fixture_small_pak(*state);
    const char *path = fixture_write(*state, scratch_folder(*state), "level.pak", pak);
    CookError error;
    CookLevel *level = cook_open_file(path, NULL, &error);
    assert_int_equal(truncate(path, (off_t)pak.size - 1), 0);
    assert_int_equal(cook_load_room(level, 0, &error), COOK_OK);
    assert_int_equal(cook_load_room(level, 1, &error), COOK_ERROR_DAMAGED);
    assert_null(cook_geometry_data(level, 1));
    cook_close(level);
    assert_null(cook_open_file("no such.pak", NULL, &error));
    assert_int_equal(error.status, COOK_ERROR_READ);
}

static void memory_needs_no_alignment(void **state) {
    Fixture *fixture = *state;
    const Bytes pak = fixture_small_pak(fixture);
    uint8_t *odd = ARENA_ARRAY(fixture->arena, uint8_t, pak.size + 1) + 1;
    assert_int_equal(verify(memcpy(odd, pak.data, pak.size), pak.size), COOK_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(rooms_load_alone_and_share_textures),
        FIXTURE_TEST(an_index_out_of_range_is_an_error),
        FIXTURE_TEST(each_failed_allocation_is_reported_and_leaks_nothing),
        FIXTURE_TEST(a_read_gives_one_block_that_the_level_does_not_keep),
        FIXTURE_TEST(every_truncation_and_changed_byte_is_refused),
        FIXTURE_TEST(structure_is_validated_apart_from_checksums),
        FIXTURE_TEST(a_newer_version_is_refused_by_naming_both),
        FIXTURE_TEST(an_unknown_chunk_is_skipped_unless_it_is_required),
        FIXTURE_TEST(a_file_cut_short_while_open_is_an_error),
        FIXTURE_TEST(memory_needs_no_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
