#include "cli/watch.h"

#include "base/path.h"
#include "base/process.h"
#include "cli/dependencies.h"

#include <string.h>
#include <xxhash.h>

static const double POLL_SECONDS = 0.1;
// A level with so many files that looking takes long is looked at less often.
static const double REST_FOR_EACH_SECOND = 20;

typedef struct Watched {
    const char *path;
    FileStatus status;
    uint64_t state; // as it was last seen
} Watched;

static bool is_own(const Watch *watch, const char *name) {
    for (uint32_t i = 0; i < watch->own_names.count; i++) {
        if (strcmp(watch->own_names.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

// A folder matters by the names in it. Hidden ones are editors' and cook's own temporary files.
static uint64_t folder_state(const Watch *watch, const char *path) {
    const ArenaMark mark = arena_mark(watch->arena);
    const FolderEntries entries = folder_list(watch->arena, path);
    uint64_t state = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        if (name[0] != '.' && !is_own(watch, name)) {
            state = XXH3_64bits_withSeed(name, strlen(name), state);
        }
    }
    arena_rewind(watch->arena, mark);
    return state;
}

// Returns whether it has changed since the last look.
static bool look_at(const Watch *watch, Watched *watched) {
    const FileStatus status = file_status(watched->path);
    const uint64_t words[] = {status.kind, status.size, status.identity, (uint64_t)status.modified,
                              (uint64_t)status.changed};
    const uint64_t before = watched->state;
    if (status.kind != FILE_FOLDER) {
        watched->state = XXH3_64bits(words, sizeof words);
    } else if (status.changed != watched->status.changed || status.modified != watched->status.modified) {
        watched->state = folder_state(watch, watched->path);
    }
    watched->status = status;
    return watched->state != before;
}

static void add_watched(Watch *watch, const Watch *earlier, const char *path, int64_t began) {
    if (names_intern(watch->arena, &watch->by_path, path, watch->watched.count) < watch->watched.count) {
        return;
    }
    // One that was watched already keeps its state from before the cook. Of a new file, only its time can tell.
    const uint32_t known = names_find(&earlier->by_path, path);
    Watched watched = known == UINT32_MAX ? (Watched){0} : earlier->watched.items[known];
    watched.path = text_copy(watch->arena, path);
    if (known == UINT32_MAX) {
        look_at(watch, &watched);
        watched.state += watched.status.kind == FILE_REGULAR && watched.status.changed >= began - FILE_TIME_STEP;
    }
    LIST_PUSH(watch->arena, &watch->watched, watched);
}

void watch_follow(Watch *watch, const Session *session) {
    const Options *options = session->options;
    watch->root = watch->root ? watch->root : arena_create(NULL);
    Watch next = {.root = watch->root, .arena = arena_create(watch->root)};
    const char *const written[] = {options->output, options->depfile, options->cache};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (written[i]) {
            LIST_PUSH(next.arena, &next.own_names, text_copy(next.arena, path_name(written[i])));
        }
    }
    add_watched(&next, watch, options->files.items[0], session->began);
    const Texts paths = dependencies_for_watching(session);
    for (uint32_t i = 0; i < paths.count; i++) {
        add_watched(&next, watch, paths.items[i], session->began);
    }
    arena_destroy(watch->arena);
    *watch = next;
}

void watch_wait(Watch *watch) {
    double rest = POLL_SECONDS;
    for (bool changed = false, still = true; !changed || !still;) {
        process_sleep(rest > POLL_SECONDS ? rest : POLL_SECONDS);
        const double start = process_seconds();
        still = true;
        for (uint32_t i = 0; i < watch->watched.count; i++) {
            still &= !look_at(watch, &watch->watched.items[i]);
        }
        changed |= !still;
        rest = (process_seconds() - start) * REST_FOR_EACH_SECOND;
    }
}
