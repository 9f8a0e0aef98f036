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
    uint32_t next, last; // in the chain of entries with one folded name; only the first keeps `last`
} IndexEntry;

typedef struct Index {
    bool built;
    LIST(IndexEntry) entries;
    Names first_by_folded_name;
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
    const Bytes decoded =
        text_as_utf8(folders->arena, (Bytes){(const uint8_t *)name, strlen(name)}, folders->code_page);
    return decoded.data ? (const char *)decoded.data : name;
}

static void index_add(Arena *arena, Index *index, IndexEntry entry) {
    const uint32_t added = index->entries.count;
    const uint32_t first = names_intern(arena, &index->first_by_folded_name, folded_name(arena, entry.text), added);
    entry.next = COOK_NONE;
    entry.last = added;
    LIST_PUSH(arena, &index->entries, entry);
    if (first != added) {
        IndexEntry *entries = index->entries.items;
        entries[entries[first].last].next = added;
        entries[first].last = added;
    }
}

static void index_match(Arena *arena, const Index *index, const char *name, FileKind kind, uint32_t misspelled,
                        FolderMatches *matches) {
    uint32_t at = names_find(&index->first_by_folded_name, folded_name(arena, name));
    for (; at != COOK_NONE; at = index->entries.items[at].next) {
        const IndexEntry *entry = &index->entries.items[at];
        if (entry->kind == kind) {
            const FolderMatch match = {path_join(arena, entry->holder->path, entry->name), entry->holder,
                                       misspelled + (strcmp(entry->text, name) != 0)};
            LIST_PUSH(arena, matches, match);
        }
    }
}

static const Index *own_index(Folders *folders, Folder *folder) {
    if (!folder->own.built) {
        folder->own.built = true;
        LIST_PUSH(folders->arena, &folders->listed, folder->path);
        const FolderEntries entries = folder_list(folders->arena, folder->path);
        for (uint32_t i = 0; i < entries.count; i++) {
            const FolderEntry *entry = &entries.items[i];
            index_add(folders->arena, &folder->own,
                      (IndexEntry){.name = entry->name,
                                   .text = name_as_utf8(folders, entry->name),
                                   .kind = entry->kind,
                                   .is_link = entry->is_link,
                                   .holder = folder});
        }
    }
    return &folder->own;
}

static const Index *tree_index(Folders *folders, Folder *top) {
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
                index_add(arena, &top->tree, *entry);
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

bool folder_search(Folders *folders, Folder *folder, const char *name, FolderMatches *matches) {
    index_match(folders->arena, tree_index(folders, folder), name, FILE_REGULAR, 0, matches);
    return !folder->tree_is_cut;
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
