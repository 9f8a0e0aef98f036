// The order in which places are tried for an image. docs/finding-textures.md describes it for users.
#pragma once

#include "source/written_path.h"

// A longer path is no path: it finds nothing.
enum {
    MAX_WRITTEN_PATH = 1024
};

typedef LIST(Folder *) FolderList;

typedef struct FolderRemap {
    WrittenPath from;
    Folder *to;
} FolderRemap;

typedef LIST(FolderRemap) FolderRemaps;

// Where the images of the ASE files in one folder may be. Each list is in order of preference.
typedef struct ImagePlaces {
    FolderRemaps remaps;
    FolderList own;      // the ASE file's folder, `textures`, the level's folder and the search paths
    FolderList parents;  // the folders above those of the ASE file and the level
    FolderList trees;    // those of `own` that may be walked
    Folder *above_level; // may be NULL
} ImagePlaces;

typedef struct ImageAnswer {
    Texts best;           // absolute paths: none for a miss, and more than one for a tie
    const char *shadowed; // a different image that would be chosen if the best were deleted; may be NULL
    Texts remapped;       // where remaps led
    bool is_fixed;        // found by an absolute path, so it stays where it is when the level moves
    bool walk_is_cut;     // a tree was too large to search in full
} ImageAnswer;

ImageAnswer image_search(Folders *folders, const ImagePlaces *places, const WrittenPath *path);

// After a miss on a path that ends in a name: a file of a kind that is not read, such as wall.psd, or NULL.
const char *image_search_unreadable(Folders *folders, const ImagePlaces *places, const WrittenPath *path);

// Whether a material's name is a path, as Quake and Doom tools write it, and not a label such as "Floor".
bool image_name_is_path(const char *name);

// ".tga, .png, ...": the extensions that are tried, in order.
const char *image_extensions_text(Arena *arena);
