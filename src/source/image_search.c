#include "source/image_search.h"

#include "base/path.h"
#include "source/folded_name.h"

#include <string.h>

// What the cooker reads, lossless kinds first.
static const char *const READABLE[] = {".tga", ".png", ".bmp", ".dds", ".jpg", ".jpeg"};
// What artists paint in, and then export under the same name.
static const char *const UNREADABLE[] = {".psd", ".psb", ".tif", ".tiff", ".gif", ".pcx", ".webp", ".exr", ".hdr",
                                         ".xcf", ".kra", ".ktx", ".crn",  ".rgb", ".sgi", ".iff",  ".wal", ".rla"};

// What sets one candidate of a step before another, most important first. Lower is better.
typedef enum Rank {
    RANK_FOLDERS_UNMATCHED,
    RANK_SPELLING,
    RANK_PLACE,
    RANK_MISSPELLED,
    RANK_COUNT,
} Rank;

typedef struct Candidate {
    const char *path;
    uint32_t ranks[RANK_COUNT];
} Candidate;

typedef struct Search {
    Folders *folders;
    Arena *arena;
    const WrittenPath *path;
    Texts spellings; // of the file's name, in order of preference
    LIST(Candidate) candidates;
    Candidate best;
    bool is_precise; // a remap or the whole path, and no mere tail, led to the candidates
} Search;

static bool is_listed(const char *extension, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_equal_nocase(extension, list[i])) {
            return true;
        }
    }
    return false;
}

static bool is_image_extension(const char *extension) {
    return is_listed(extension, READABLE, COUNT_OF(READABLE)) || is_listed(extension, UNREADABLE, COUNT_OF(UNREADABLE));
}

bool image_name_is_path(const char *name) {
    return strpbrk(name, "/\\") || is_image_extension(path_extension(name));
}

const char *image_extensions_text(Arena *arena) {
    return text_join(arena, (Texts){(const char **)READABLE, COUNT_OF(READABLE), 0}, ", ");
}

// A name with no extension of an image keeps all of itself.
static const char *with_extension(Arena *arena, const char *name, const char *extension) {
    const char *old = path_extension(name);
    const size_t stem = is_image_extension(old) ? (size_t)(old - name) : strlen(name);
    return text_format(arena, "%.*s%s", (int)stem, name, extension);
}

static Texts spellings_of(Arena *arena, const char *name) {
    const char *extension = path_extension(name);
    const bool is_readable = is_listed(extension, READABLE, COUNT_OF(READABLE));
    Texts spellings = {0};
    if (is_readable) {
        LIST_PUSH(arena, &spellings, name);
    }
    for (size_t i = 0; i < COUNT_OF(READABLE); i++) {
        if (!text_equal_nocase(extension, READABLE[i])) {
            LIST_PUSH(arena, &spellings, with_extension(arena, name, READABLE[i]));
        }
    }
    // Finding a file that cannot be read gives a better message than a miss.
    if (!is_readable && *extension) {
        LIST_PUSH(arena, &spellings, name);
    }
    return spellings;
}

// Tries the path's names from `first` on under `folder`.
static void try_tail(Search *search, uint32_t first, Folder *folder, uint32_t place) {
    const WrittenPath *path = search->path;
    const FolderMatches holders =
        folder_follow(search->folders, folder, path->names + first, path->count - 1 - first, FILE_FOLDER);
    for (uint32_t index = 0; index < holders.count; index++) {
        const FolderMatch *holder = &holders.items[index];
        Folder *inner = folder_at(search->folders, holder->path);
        for (uint32_t spelling = 0; spelling < search->spellings.count; spelling++) {
            const FolderMatches files =
                folder_follow(search->folders, inner, &search->spellings.items[spelling], 1, FILE_REGULAR);
            for (uint32_t i = 0; i < files.count; i++) {
                const uint32_t misspelled = holder->misspelled + files.items[i].misspelled;
                LIST_PUSH(search->arena, &search->candidates,
                          (Candidate){files.items[i].path, {0, spelling, place, misspelled}});
            }
        }
    }
}

static bool try_tail_under(Search *search, uint32_t first, const FolderList *folders) {
    for (uint32_t i = 0; i < folders->count; i++) {
        try_tail(search, first, folders->items[i], i);
    }
    return search->candidates.count > 0;
}

// Tails of at least `shortest` names, longest first.
static bool try_tails_under(Search *search, uint32_t shortest, const FolderList *folders) {
    for (uint32_t first = search->path->first; first + shortest <= search->path->count; first++) {
        if (try_tail_under(search, first, folders)) {
            return true;
        }
    }
    return false;
}

static bool starts_with(Arena *arena, const WrittenPath *path, const WrittenPath *start) {
    bool same = start->count < path->count && start->ups == path->ups;
    for (uint32_t i = 0; same && i < start->count; i++) {
        same = strcmp(folded_name(arena, start->names[i]), folded_name(arena, path->names[i])) == 0;
    }
    return same;
}

static bool try_remaps(Search *search, const FolderRemaps *remaps, Texts *remapped) {
    for (uint32_t i = 0; i < remaps->count && search->candidates.count == 0; i++) {
        const FolderRemap *remap = &remaps->items[i];
        if (starts_with(search->arena, search->path, &remap->from)) {
            const char *rest = written_path_tail(search->arena, search->path, remap->from.count);
            LIST_PUSH(search->arena, remapped, path_join(search->arena, folder_path(remap->to), rest));
            try_tail(search, remap->from.count, remap->to, 0);
        }
    }
    search->is_precise = search->candidates.count > 0;
    return search->is_precise;
}

static bool try_whole_path(Search *search, const ImagePlaces *places) {
    const WrittenPath *path = search->path;
    if (path->has_drive) {
        return false;
    }
    for (uint32_t i = 0; i < places->own.count; i++) {
        try_tail(search, path->first, written_path_origin(search->folders, path, places->own.items[i]), i);
    }
    // Quake and Doom tools write paths from the game's folder, which is somewhere above.
    if (search->candidates.count == 0 && path->ups == 0 && path->count - path->first > 1) {
        for (uint32_t i = 0; i < places->parents.count; i++) {
            if (folder_parent(search->folders, places->parents.items[i])) {
                try_tail(search, path->first, places->parents.items[i], i);
            }
        }
    }
    search->is_precise = search->candidates.count > 0;
    return search->is_precise;
}

static bool try_trees(Search *search, const FolderList *trees, bool *walk_is_cut) {
    for (uint32_t place = 0; place < trees->count; place++) {
        for (uint32_t spelling = 0; spelling < search->spellings.count; spelling++) {
            const FolderSearch found = folder_search(search->folders, trees->items[place], search->path->names,
                                                     search->path->count - 1, search->spellings.items[spelling]);
            *walk_is_cut |= found.is_cut;
            for (uint32_t i = 0; i < found.matches.count; i++) {
                const FolderMatch *match = &found.matches.items[i];
                LIST_PUSH(search->arena, &search->candidates,
                          (Candidate){match->path, {found.unmatched, spelling, place, match->misspelled}});
            }
        }
    }
    return search->candidates.count > 0;
}

static int compare_ranks(const Candidate *a, const Candidate *b) {
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        if (a->ranks[rank] != b->ranks[rank]) {
            return a->ranks[rank] < b->ranks[rank] ? -1 : 1;
        }
    }
    return 0;
}

static Texts best_candidates(Search *search) {
    Texts paths = {0};
    const Candidate *best = NULL;
    for (uint32_t i = 0; i < search->candidates.count; i++) {
        const Candidate *candidate = &search->candidates.items[i];
        const int order = best ? compare_ranks(candidate, best) : -1;
        if (order < 0) {
            best = candidate;
            paths.count = 0;
        }
        if (order < 0 || (order == 0 && !folders_lead_to_one_file(search->folders, best->path, candidate->path))) {
            LIST_PUSH(search->arena, &paths, candidate->path);
        }
    }
    search->best = best ? *best : (Candidate){0};
    return paths;
}

// A file that the path tells apart from the best, by its folders, its extension or its letter case, is no rival.
// Nor is the artist's source beside its export.
static bool is_rival(const Search *search, const Candidate *other) {
    const uint32_t *best = search->best.ranks;
    const bool has_written_extension =
        strcmp(search->spellings.items[best[RANK_SPELLING]], search->path->names[search->path->count - 1]) == 0;
    return is_listed(path_extension(other->path), READABLE, COUNT_OF(READABLE)) &&
           other->ranks[RANK_FOLDERS_UNMATCHED] <= best[RANK_FOLDERS_UNMATCHED] &&
           (other->ranks[RANK_SPELLING] <= best[RANK_SPELLING] || !has_written_extension) &&
           (other->ranks[RANK_MISSPELLED] <= best[RANK_MISSPELLED] || other->ranks[RANK_PLACE] != best[RANK_PLACE]);
}

static const char *find_shadowed(Search *search, const ImagePlaces *places) {
    // A tail fits only by chance, so a shorter one may be what the artist meant.
    for (uint32_t first = search->path->first; !search->is_precise && first < search->path->count; first++) {
        try_tail_under(search, first, &places->own);
    }
    for (uint32_t i = 0; i < search->candidates.count; i++) {
        const Candidate *other = &search->candidates.items[i];
        if (strcmp(other->path, search->best.path) != 0 && is_rival(search, other) &&
            !files_are_equal(search->arena, other->path, search->best.path)) {
            return other->path;
        }
    }
    return NULL;
}

// The file that an absolute path names on this machine, unless the level has a copy of it: then the pak is the same
// on machines that have only the copy.
static bool try_absolute(Search *search, const ImagePlaces *places, bool *is_fixed) {
    const WrittenPath *path = search->path;
    if (!path->top) {
        return false;
    }
    const char *exact = path_join(search->arena, path->top, written_path_tail(search->arena, path, path->first));
    if (file_kind(exact) != FILE_REGULAR) {
        return false;
    }
    try_tails_under(search, 1, &places->own);
    const Texts copies = best_candidates(search);
    if (copies.count != 1 || !files_are_equal(search->arena, copies.items[0], exact)) {
        *is_fixed = true;
        search->candidates.count = 0;
        LIST_PUSH(search->arena, &search->candidates, (Candidate){.path = exact});
    }
    return true;
}

static ImageAnswer search_for(Folders *folders, const ImagePlaces *places, const WrittenPath *path, Texts spellings) {
    ImageAnswer answer = {0};
    Search search = {.folders = folders, .arena = folders->arena, .path = path, .spellings = spellings};
    // The level's own folders come before those above it, or a copy of a level would take the original's images.
    const bool found = try_remaps(&search, &places->remaps, &answer.remapped) ||
                       try_absolute(&search, places, &answer.is_fixed) || try_whole_path(&search, places) ||
                       try_tails_under(&search, 1, &places->own) || try_tails_under(&search, 2, &places->parents) ||
                       try_trees(&search, &places->trees, &answer.walk_is_cut);
    if (!found && places->above_level) {
        try_tail(&search, path->count - 1, places->above_level, 0);
    }
    answer.best = best_candidates(&search);
    answer.shadowed = answer.best.count == 1 ? find_shadowed(&search, places) : NULL;
    return answer;
}

ImageAnswer image_search(Folders *folders, const ImagePlaces *places, const WrittenPath *path) {
    if (path->first == path->count) {
        return (ImageAnswer){0};
    }
    return search_for(folders, places, path, spellings_of(folders->arena, path->names[path->count - 1]));
}

const char *image_search_unreadable(Folders *folders, const ImagePlaces *places, const WrittenPath *path) {
    Texts spellings = {0};
    for (size_t i = 0; i < COUNT_OF(UNREADABLE); i++) {
        LIST_PUSH(folders->arena, &spellings,
                  with_extension(folders->arena, path->names[path->count - 1], UNREADABLE[i]));
    }
    const Texts best = search_for(folders, places, path, spellings).best;
    return best.count ? best.items[0] : NULL;
}
