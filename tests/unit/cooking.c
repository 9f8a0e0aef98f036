#include "cooking.h"

#include "base/path.h"
#include "level/pipeline.h"
#include "runtime/format.h"

#include <string.h>
#include <xxhash.h>
#include <zstd.h>

const char *fixture_write(Fixture *fixture, const char *folder, const char *name, Bytes content) {
    const char *path = path_join(fixture->arena, folder, name);
    assert_true(file_replace(path, &content, 1, &fixture->diagnostics));
    return path;
}

Bytes fixture_cook(Fixture *fixture, const char *path) {
    Build build = {.settings = &fixture->settings,
                   .arena = fixture->arena,
                   .worker = fixture->worker,
                   .diagnostics = &fixture->diagnostics};
    Pak pak = {0};
    const bool cooked = pipeline_run(&pak, &build, path, pipeline_input_kind(path, build.worker, build.diagnostics));
    if (!cooked || diagnostics_fatal(build.diagnostics)) {
        fail_msg("%s", build.diagnostics->list.items[0].message);
    }
    return pak_join(&pak, fixture->arena);
}

static void close_level(void *level) {
    cook_close(level);
}

CookLevel *fixture_open(Fixture *fixture, Bytes pak) {
    CookError error = {0};
    CookLevel *level = cook_open_memory(pak.data, pak.size, NULL, &error);
    if (!level) {
        fail_msg("%s", error.message);
    }
    return arena_defer(fixture->arena, close_level, level);
}

static const char *floor_object(Arena *arena, const char *name, int x, int material) {
    return text_format(arena,
                       "*GEOMOBJECT {\n*NODE_NAME \"%s\"\n*MESH {\n*MESH_VERTEX_LIST {\n"
                       "*MESH_VERTEX 0 %d 0 0\n*MESH_VERTEX 1 %d 0 0\n*MESH_VERTEX 2 %d 4 0\n*MESH_VERTEX 3 %d 4 1\n}\n"
                       "*MESH_FACE_LIST {\n*MESH_FACE 0: A: 0 B: 1 C: 2\n*MESH_FACE 1: A: 2 B: 3 C: 0\n}\n"
                       "*MESH_TVERTLIST {\n*MESH_TVERT 0 0 0 0\n*MESH_TVERT 1 1 0 0\n*MESH_TVERT 2 1 1 0\n}\n"
                       "*MESH_TFACELIST {\n*MESH_TFACE 0 0 1 2\n*MESH_TFACE 1 2 1 0\n}\n}\n*MATERIAL_REF %d\n}\n",
                       name, x, x + 4, x + 4, x, material);
}

static Bytes plain_tga(Arena *arena, uint8_t shade) {
    enum {
        HEADER = 18,
        SIZE = HEADER + 4 * 4 * 3
    };
    uint8_t *bytes = memset(ARENA_ARRAY(arena, uint8_t, SIZE), shade, SIZE);
    memcpy(bytes, (const uint8_t[HEADER]){[2] = 2, [12] = 4, [14] = 4, [16] = 24}, HEADER);
    return (Bytes){bytes, SIZE};
}

Bytes fixture_small_pak(Fixture *fixture) {
    Arena *arena = fixture->arena;
    const char *folder = scratch_folder(fixture);
    const char *header = "*3DSMAX_ASCIIEXPORT 200\n*MATERIAL_LIST {\n"
                         "*MATERIAL 0 {\n*MAP_DIFFUSE {\n*BITMAP \"both.tga\"\n}\n}\n"
                         "*MATERIAL 1 {\n*MAP_DIFFUSE {\n*BITMAP \"second.tga\"\n}\n}\n}\n";
    const char *first = text_format(arena, "%s%s", header, floor_object(arena, "Floor", 0, 0));
    const char *second =
        text_format(arena, "%s%s%s", header, floor_object(arena, "Floor", 4, 0), floor_object(arena, "Rug", 8, 1));
    fixture_write(fixture, folder, "first.ase", bytes_of_text(first));
    fixture_write(fixture, folder, "second.ase", bytes_of_text(second));
    fixture_write(fixture, folder, "both.tga", plain_tga(arena, 60));
    fixture_write(fixture, folder, "second.tga", plain_tga(arena, 200));
    const char *world =
        "<world><room id='hall' file='first.ase'/><room id='den' file='second.ase'/>"
        "<doors room='hall'><door to='den'/></doors><doors room='den'><door to='hall'/></doors></world>";
    return fixture_cook(fixture, fixture_write(fixture, folder, "world.xml", bytes_of_text(world)));
}

static const PakEntry *entry_of(Bytes pak, uint32_t index) {
    return (const PakEntry *)(pak.data + sizeof(PakHeader)) + index;
}

Bytes pak_payload(Fixture *fixture, Bytes pak, uint32_t index) {
    const PakEntry *entry = entry_of(pak, index);
    uint8_t *payload = ARENA_ARRAY(fixture->arena, uint8_t, entry->size);
    assert_int_equal(ZSTD_decompress(payload, entry->size, pak.data + entry->offset, entry->stored_size), entry->size);
    return (Bytes){payload, entry->size};
}

Bytes pak_with_payload(Fixture *fixture, Bytes pak, uint32_t index, Bytes payload) {
    const Chunk chunk = chunk_compress(payload, 1, fixture->arena, fixture->worker);
    const PakEntry old = *entry_of(pak, index);
    const Bytes pieces[] = {{pak.data, old.offset},
                            chunk.stored,
                            {pak.data + old.offset + old.stored_size, pak.size - old.offset - old.stored_size}};
    const Bytes result =
        pak_join(&(Pak){pieces, COUNT_OF(pieces), pak.size - old.stored_size + chunk.stored.size}, fixture->arena);
    PakHeader *header = (PakHeader *)result.data;
    PakEntry *entries = (PakEntry *)(header + 1);
    entries[index].stored_size = chunk.stored.size;
    entries[index].size = chunk.size;
    entries[index].checksum = chunk.checksum;
    for (uint32_t i = index + 1; i < header->chunk_count; i++) {
        entries[i].offset = entries[i - 1].offset + entries[i - 1].stored_size;
    }
    header->file_size = result.size;
    header->checksum = XXH3_64bits(entries, header->chunk_count * sizeof(PakEntry));
    return result;
}
