// The ASE reader's three steps: text to tokens in parallel, tokens to structure in order, lists to meshes in parallel.
#include "source/ase.h"

#include "source/ase_parser.h"
#include "source/ase_scan.h"

enum {
    SMALL_FILE = 64 << 10,
    LARGEST_SLAB = 256 << 20,
};

// Tokens and meshes seldom take more than two fifths of the text's size; the rest overflows.
static size_t slab_size(uint64_t file_size) {
    if (file_size < SMALL_FILE) {
        return 0;
    }
    return file_size / 5 * 2 < LARGEST_SLAB ? file_size / 5 * 2 : LARGEST_SLAB;
}

static bool parse_file(AseParser *parser, AseScan *scan, Worker *worker) {
    ase_parse_start(parser);
    AseSegments segments;
    do {
        if (!ase_scan_more(scan, &segments, worker, parser->diagnostics)) {
            return false;
        }
        for (size_t i = 0; i < segments.count && !parser->stopped; i++) {
            ase_parse_segment(parser, &segments.items[i]);
        }
    } while (segments.count && !parser->stopped);
    return ase_parse_finish(parser);
}

bool ase_read(AseFile *file, const Input *input, const Settings *settings, Arena *arena, Worker *worker,
              Diagnostics *diagnostics) {
    *file = (AseFile){.path = input->path};
    if (input->size > ASE_MAX_FILE_BYTES) {
        report(diagnostics, CODE_LIMIT_EXCEEDED, (Place){input->path, 0}, "",
               "the file has %llu MiB and the limit is %llu; split it into rooms",
               (unsigned long long)input->size >> 20, ASE_MAX_FILE_BYTES >> 20);
        return false;
    }
    AsePool pool;
    ase_pool_start(&pool, worker->scratch, slab_size(input->size));
    AseScan *scan = ase_scan_start(input, settings->cpu, &pool, worker, diagnostics);
    AseParser parser = {.path = input->path,
                        .code_page = settings_code_page(settings),
                        .scratch = worker->scratch,
                        .diagnostics = diagnostics};
    if (!scan || !parse_file(&parser, scan, worker)) {
        return false;
    }
#define KEEP_ARRAY(Record, array, length)                                                          \
    file->scene.array = arena_copy(arena, parser.array.items, parser.array.count, sizeof(Record)); \
    file->scene.length = parser.array.count;
    ASE_SCENE_ARRAYS(KEEP_ARRAY)
#undef KEEP_ARRAY
    return ase_join_lists(file, &parser.drafts, &pool, worker, diagnostics);
}
