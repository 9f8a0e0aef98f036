#include "source/folders.h"

#include "base/path.h"
#include "source/folded_name.h"

#include <string.h>

// Links that loop under names differing only in case would double the candidates at each step of a path.
enum {
    MAX_CASE_VARIANTS = 32
};

typedef struct IndexEntry {
    const char *name; // on disk
    const char *text; // the name as UTF-8
    FileKind kind;
    bool is_link;
    Folder *holder;
    Folder *above;       // the nearest of its folders that its key does not name; NULL when the key names all
    uint32_t next, last; // in the chain of entries with one key; only the first keeps `last`
    bool is_split;       // for the first of a chain: each of them is also filed under a key one name longer
} IndexEntry;

// A key is a folded name. In a tree, the folded names of its folders may follow, innermost first, each after a slash.
typedef struct Index {
    bool built;
    LIST(IndexEntry) entries;
    Names first_by_key;
} Index;

struct Folder {
    const char *path;
    Folder *parent; // NULL until it is asked for
    Index own;      // its entries
    Index tree;     // the files at any depth
    bool tree_is_cut;
};

// An archive from Windows, unpacked elsewhere, keeps names in the same code page as the ASE files that use them.
static const char *name_as_utf8(const Folders *folders, const char *name) {
    const Bytes decoded = text_as_utf8(folders->arena, bytes_of_text(name), folders->code_page);
    return decoded.data ? (const char *)decoded.data : name;
}

static void index_add(Arena *arena, Index *index, const char *key, IndexEntry entry) {
    const uint32_t added = index->entries.count;
    const uint32_t first = names_intern(arena, &index->first_by_key, key, added);
    entry.next = COOK_NONE;
    entry.last = added;
    entry.is_split = false;
    LIST_PUSH(arena, &index->entries, entry);
    if (first != added) {
        IndexEntry *entries = index->entries.items;
        entries[entries[first].last].next = added;
        entries[first].last = added;
    }
}

// Adds the entries of this kind in the chain from `at`, which were looked for by `name`.
static void match_chain(Arena *arena, const Index *index, uint32_t at, const char *name, FileKind kind,
                        uint32_t misspelled, FolderMatches *matches) {
    for (; at != COOK_NONE; at = index->entries.items[at].next) {
        const IndexEntry *entry = &index->entries.items[at];
        if (entry->kind == kind) {
            const FolderMatch match = {path_join(arena, entry->holder->path, entry->name),
                                       misspelled + (strcmp(entry->text, name) != 0)};
            LIST_PUSH(arena, matches, match);
        }
    }
}

static void index_match(Arena *arena, const Index *index, const char *name, FileKind kind, uint32_t misspelled,
                        FolderMatches *matches) {
    const uint32_t first = names_find(&index->first_by_key, folded_name(arena, name));
    match_chain(arena, index, first, name, kind, misspelled, matches);
}

static const Index *own_index(Folders *folders, Folder *folder) {
    if (!folder->own.built) {
        folder->own.built = true;
        LIST_PUSH(folders->arena, &folders->listed, folder->path);
        const FolderEntries entries = folder_list(folders->arena, folder->path);
        for (uint32_t i = 0; i < entries.count; i++) {
            const FolderEntry *entry = &entries.items[i];
            const char *text = name_as_utf8(folders, entry->name);
            index_add(folders->arena, &folder->own, folded_name(folders->arena, text),
                      (IndexEntry){.name = entry->name,
                                   .text = text,
                                   .kind = entry->kind,
                                   .is_link = entry->is_link,
                                   .holder = folder,
                                   .above = folder});
        }
    }
    return &folder->own;
}

static Index *tree_index(Folders *folders, Folder *top) {
    if (top->tree.built) {
        return &top->tree;
    }
    top->tree.built = true;
    Arena *arena = folders->arena;
    LIST(Folder *) queue = {0};
    LIST_PUSH(arena, &queue, top);
    for (uint32_t next = 0; next < queue.count && next < FOLDER_WALK_LIMIT; next++) {
        const Index *own = own_index(folders, queue.items[next]);
        for (uint32_t i = 0; i < own->entries.count; i++) {
            const IndexEntry *entry = &own->entries.items[i];
            if (entry->kind == FILE_REGULAR) {
                index_add(arena, &top->tree, folded_name(arena, entry->text), *entry);
            } else if (entry->kind == FILE_FOLDER && !entry->is_link && entry->name[0] != '.') {
                Folder *child = folder_at(folders, path_join(arena, entry->holder->path, entry->name));
                LIST_PUSH(arena, &queue, child);
            }
        }
    }
    top->tree_is_cut = queue.count > FOLDER_WALK_LIMIT;
    return &top->tree;
}

Folder *folder_at(Folders *folders, const char *path) {
    const uint32_t index = names_intern(folders->arena, &folders->by_path, path, folders->all.count);
    if (index == folders->all.count) {
        Folder *folder = ARENA_ZEROED(folders->arena, Folder, 1);
        folder->path = text_copy(folders->arena, path);
        LIST_PUSH(folders->arena, &folders->all, folder);
    }
    return folders->all.items[index];
}

const char *folder_path(const Folder *folder) {
    return folder->path;
}

Folder *folder_parent(Folders *folders, Folder *folder) {
    if (!folder->parent) {
        const char *path = path_folder(folders->arena, folder->path);
        folder->parent = path_is_absolute(path) ? folder_at(folders, path) : folder;
    }
    return folder->parent == folder ? NULL : folder->parent;
}

FolderMatches folder_follow(Folders *folders, Folder *folder, const char *const *names, uint32_t name_count,
                            FileKind kind) {
    FolderMatches reached = {0};
    if (name_count == 0) {
        const FolderMatch itself = {.path = folder->path};
        return kind == FILE_FOLDER ? (FolderMatches){arena_copy(folders->arena, &itself, 1, sizeof itself), 1, 1}
                                   : reached;
    }
    index_match(folders->arena, own_index(folders, folder), names[0], name_count == 1 ? kind : FILE_FOLDER, 0,
                &reached);
    for (uint32_t depth = 1; depth < name_count && reached.count > 0; depth++) {
        FolderMatches deeper = {0};
        for (uint32_t i = 0; i < reached.count; i++) {
            const FolderMatch *step = &reached.items[i];
            if (i < MAX_CASE_VARIANTS || step->misspelled == 0) {
                index_match(folders->arena, own_index(folders, folder_at(folders, step->path)), names[depth],
                            depth + 1 == name_count ? kind : FILE_FOLDER, step->misspelled, &deeper);
            }
        }
        reached = deeper;
    }
    return reached;
}

static const char *longer_key(Arena *arena, const char *key, const char *folder_name) {
    return text_format(arena, "%s/%s", key, folded_name(arena, folder_name));
}

// Done once for each chain that is asked about, so a thousand files of one name need not be compared for each search.
static void split_chain(Folders *folders, Index *tree, uint32_t first, const char *key) {
    if (tree->entries.items[first].is_split) {
        return;
    }
    tree->entries.items[first].is_split = true;
    for (uint32_t at = first; at != COOK_NONE; at = tree->entries.items[at].next) {
        IndexEntry entry = tree->entries.items[at];
        if (entry.above) {
            const char *longer = longer_key(folders->arena, key, name_as_utf8(folders, path_name(entry.above->path)));
            entry.above = folder_parent(folders, entry.above);
            index_add(folders->arena, tree, longer, entry);
        }
    }
}

FolderSearch folder_search(Folders *folders, Folder *top, const char *const *folder_names, uint32_t folder_count,
                           const char *name) {
    Index *tree = tree_index(folders, top);
    FolderSearch search = {.unmatched = folder_count, .is_cut = top->tree_is_cut};
    const char *key = folded_name(folders->arena, name);
    uint32_t first = names_find(&tree->first_by_key, key);
    for (; first != COOK_NONE && search.unmatched > 0; search.unmatched--) {
        split_chain(folders, tree, first, key);
        key = longer_key(folders->arena, key, folder_names[search.unmatched - 1]);
        const uint32_t closer = names_find(&tree->first_by_key, key);
        if (closer == COOK_NONE) {
            break;
        }
        first = closer;
    }
    match_chain(folders->arena, tree, first, name, FILE_REGULAR, 0, &search.matches);
    return search;
}

static const char *real_path(Folders *folders, const char *path) {
    const uint32_t index = names_intern(folders->arena, &folders->real_by_path, path, folders->real_paths.count);
    if (index == folders->real_paths.count) {
        const char *real = file_real_path(folders->arena, path);
        LIST_PUSH(folders->arena, &folders->real_paths, real ? real : path);
    }
    return folders->real_paths.items[index];
}

bool folders_lead_to_one_file(Folders *folders, const char *a, const char *b) {
    return strcmp(real_path(folders, a), real_path(folders, b)) == 0;
}

bool files_are_equal(Arena *arena, const char *a, const char *b) {
    enum {
        WINDOW = 1 << 16
    };
    Arena *scratch = arena_create(arena);
    Diagnostics unheard = {.arena = scratch};
    Input inputs[2];
    bool equal = input_open(&inputs[0], scratch, a, (Place){0}, &unheard) &&
                 input_open(&inputs[1], scratch, b, (Place){0}, &unheard) && inputs[0].size == inputs[1].size;
    uint8_t *windows = ARENA_ARRAY(scratch, uint8_t, 2 * WINDOW);
    for (uint64_t at = 0; equal && at < inputs[0].size; at += WINDOW) {
        const size_t size = inputs[0].size - at < WINDOW ? (size_t)(inputs[0].size - at) : WINDOW;
        equal = input_read(&inputs[0], at, windows, size) == 0 &&
                input_read(&inputs[1], at, windows + WINDOW, size) == 0 && memcmp(windows, windows + WINDOW, size) == 0;
    }
    arena_destroy(scratch);
    return equal;
}
