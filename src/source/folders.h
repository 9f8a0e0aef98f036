// The disk as a tree of folders, each listed at most once, in which names match in any letter case. Matching goes
// by the listings and never by the file system's own rules, so every system gives the same answers. For one thread.
#pragma once

#include "base/file.h"
#include "base/settings.h"

// The folders that one walk may list.
enum {
    FOLDER_WALK_LIMIT = 50000
};

typedef struct Folder Folder;

// Zeroed, but for the first two fields, means that nothing has been read.
typedef struct Folders {
    Arena *arena;
    const char *code_page; // of names on disk that are not UTF-8
    LIST(Folder *) all;
    Names by_path;
    Texts real_paths;
    Names real_by_path;
    Texts listed; // the path of each folder that has been read
} Folders;

typedef struct FolderMatch {
    const char *path;    // absolute
    uint32_t misspelled; // how many of the names matched only by ignoring case
} FolderMatch;

typedef LIST(FolderMatch) FolderMatches;

// `path` is absolute, and free of "." and "..".
Folder *folder_at(Folders *folders, const char *path);
const char *folder_path(const Folder *folder);

// NULL at the top of the disk.
Folder *folder_parent(Folders *folders, Folder *folder);

// Each entry of this kind that the names lead to from `folder`; no names lead to that folder. Links are followed.
FolderMatches folder_follow(Folders *folders, Folder *folder, const char *const *names, uint32_t name_count,
                            FileKind kind);

typedef struct FolderSearch {
    FolderMatches matches;
    uint32_t unmatched; // how many of the folder names, counting back from the last, their folders do not have
    bool is_cut;        // the walk stopped at FOLDER_WALK_LIMIT
} FolderSearch;

// Of the files of this name at any depth below `top`, those whose folders match the most of `folder_names`. The walk
// enters no hidden folder and no link, so it cannot loop or leave the tree.
FolderSearch folder_search(Folders *folders, Folder *top, const char *const *folder_names, uint32_t folder_count,
                           const char *name);

// Whether the paths are the same once links are resolved.
bool folders_lead_to_one_file(Folders *folders, const char *a, const char *b);

// Whether both can be read and hold the same bytes.
bool files_are_equal(Arena *arena, const char *a, const char *b);
