#include "source/finder.h"

#include "base/path.h"
#include "source/image_search.h"

#include <string.h>

// What a message shows of a list that may be very long.
enum {
    MAX_LISTED = 12
};

// One search for one written path, kept for every later material that names it from the same folder.
typedef struct Lookup {
    WrittenPath path;
    ImageAnswer answer;
    const char *advice; // for a miss; NULL until it is needed
} Lookup;

// A folder that holds ASE files.
typedef struct Origin {
    ImagePlaces places;
    LIST(Lookup *) lookups;
    Names lookups_by_text;
} Origin;

struct Finder {
    Arena *arena;
    Diagnostics *diagnostics;
    const World *world;
    Folders folders;
    const char *current;      // the current folder, absolute; NULL when the level is not named from it
    Folder *level, *textures; // `textures` may be NULL
    FolderList search_paths;
    FolderRemaps remaps;
    LIST(Origin *) origins;
    Names origins_by_folder;
    Texts absolute_paths; // of each path that has been handed out
    Names absolute_paths_by_shown;
    Names shadowed_paths;
    Names fixed_paths; // images that an ASE file names by an absolute path
};

// ---- Spelling paths

static bool is_within(const char *folder, const char *path) {
    const size_t length = strlen(folder);
    return length > 0 && strncmp(folder, path, length) == 0 &&
           (path[length] == '/' || path[length] == '\0' || folder[length - 1] == '/');
}

// As the user would open it: by way of the level's folder, as they named that.
static const char *shown_path(Finder *finder, const char *absolute) {
    const char *level = folder_path(finder->level);
    const char *shown = absolute;
    if (is_within(level, absolute)) {
        shown = path_join(finder->arena, finder->world->folder, path_relative(finder->arena, level, absolute));
    } else if (finder->current && strcmp(absolute, "/") != 0) {
        shown = path_relative(finder->arena, finder->current, absolute);
    }
    const uint32_t count = finder->absolute_paths.count;
    if (names_intern(finder->arena, &finder->absolute_paths_by_shown, shown, count) == count) {
        LIST_PUSH(finder->arena, &finder->absolute_paths, absolute);
    }
    return *shown ? shown : ".";
}

static const char *absolute_path(const Finder *finder, const char *shown) {
    const uint32_t index = names_find(&finder->absolute_paths_by_shown, shown);
    if (index != COOK_NONE) {
        return finder->absolute_paths.items[index];
    }
    const char *folder = file_real_path(finder->arena, path_folder(finder->arena, shown));
    return path_join(finder->arena, folder ? folder : folder_path(finder->level), path_name(shown));
}

static const char *listed_text(Arena *arena, Texts texts) {
    const char *text = "";
    for (uint32_t i = 0; i < texts.count; i++) {
        text = text_format(arena, "%s%s\"%s\"", text,
                           i == 0                ? ""
                           : i + 1 < texts.count ? ", "
                                                 : " and ",
                           texts.items[i]);
    }
    return text;
}

static const char *paths_text(Finder *finder, Texts absolute) {
    Texts shown = {0};
    for (uint32_t i = 0; i < absolute.count && i < MAX_LISTED; i++) {
        LIST_PUSH(finder->arena, &shown, shown_path(finder, absolute.items[i]));
    }
    const char *text = listed_text(finder->arena, shown);
    return shown.count < absolute.count ? text_format(finder->arena, "%s, among %u", text, absolute.count) : text;
}

static const char *folders_text(Finder *finder, FolderList folders) {
    Texts shown = {0};
    for (uint32_t i = 0; i < folders.count; i++) {
        LIST_PUSH(finder->arena, &shown, shown_path(finder, folder_path(folders.items[i])));
    }
    return listed_text(finder->arena, shown);
}

// Names only the ends of each run in which one folder holds the one before.
static const char *chains_text(Finder *finder, FolderList folders) {
    const char *text = "";
    for (uint32_t first = 0, last = 0; first < folders.count; first = ++last) {
        while (last + 1 < folders.count &&
               folder_parent(&finder->folders, folders.items[last]) == folders.items[last + 1]) {
            last++;
        }
        text = text_format(finder->arena, "%s%s\"%s\"", text, first > 0 ? " and " : "",
                           shown_path(finder, folder_path(folders.items[first])));
        if (last > first) {
            text = text_format(finder->arena, "%s and each folder above it up to \"%s\"", text,
                               shown_path(finder, folder_path(folders.items[last])));
        }
    }
    return text;
}

// ---- Paths in world.xml

// The entries that fit best: several when they differ only in case and none is exact.
static Texts follow_path(Finder *finder, Folder *from, const char *written, FileKind kind) {
    const WrittenPath path = written_path(finder->arena, written);
    Folder *origin =
        path.top ? folder_at(&finder->folders, path.top) : written_path_origin(&finder->folders, &path, from);
    const uint32_t first = path.top ? path.first : 0;
    Texts best = {0};
    const FolderMatches matches = folder_follow(&finder->folders, origin, path.names + first, path.count - first, kind);
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = 0; i < matches.count; i++) {
        if (matches.items[i].misspelled < fewest) {
            fewest = matches.items[i].misspelled;
            best.count = 0;
        }
        if (matches.items[i].misspelled == fewest) {
            LIST_PUSH(finder->arena, &best, matches.items[i].path);
        }
    }
    return best;
}

static void report_ambiguous_file(Finder *finder, const char *written, Texts fits, Place place) {
    report(finder->diagnostics, CODE_FILE_AMBIGUOUS, place, written,
           "\"%s\" fits %s, which differ only in letter case; write the exact name of one", written,
           paths_text(finder, fits));
}

static void report_missing_file(Finder *finder, const char *written, Place place) {
    const WrittenPath path = written_path(finder->arena, written);
    const char *advice = path.has_drive ? "write the path from the folder of world.xml, with no drive letter"
                                        : "correct the name, or put the file there";
    const char *as_ase = text_format(finder->arena, "%s.ase", written);
    if (follow_path(finder, finder->level, as_ase, FILE_REGULAR).count > 0) {
        advice = text_format(finder->arena, "did you mean \"%s\"?", as_ase);
    }
    report(finder->diagnostics, CODE_FILE_MISSING, place, written, "there is no file \"%s\" in the folder \"%s\"; %s",
           written, shown_path(finder, folder_path(finder->level)), advice);
}

const char *finder_world_file(Finder *finder, const char *written, Place place) {
    if (!*written) {
        return NULL;
    }
    const Texts fits = follow_path(finder, finder->level, written, FILE_REGULAR);
    if (fits.count == 1) {
        return shown_path(finder, fits.items[0]);
    }
    if (fits.count > 1) {
        report_ambiguous_file(finder, written, fits, place);
        return NULL;
    }
    // It may be in a folder that cannot be listed, or be no ordinary file; opening it will tell.
    const char *literal = path_join(finder->arena, finder->world->folder, written);
    if (file_kind(literal) != FILE_ABSENT) {
        return literal;
    }
    report_missing_file(finder, written, place);
    return NULL;
}

// ---- The places to search

static Folder *textures_folder(Finder *finder) {
    const World *world = finder->world;
    const Place place = {world->path, world->line};
    const Texts fits = follow_path(finder, finder->level, world->textures, FILE_FOLDER);
    if (fits.count == 0) {
        report(finder->diagnostics, CODE_FOLDER_MISSING, place, world->textures,
               "`textures` names a folder \"%s\", and there is none; write its path from the folder of world.xml",
               world->textures);
    } else if (fits.count > 1) {
        report_ambiguous_file(finder, world->textures, fits, place);
    }
    return fits.count == 1 ? folder_at(&finder->folders, fits.items[0]) : NULL;
}

static Folder *setting_folder(Finder *finder, const char *path) {
    const char *real = file_real_path(finder->arena, path);
    const char *current = real ? NULL : file_real_path(finder->arena, "");
    if (current) {
        const Texts fits = follow_path(finder, folder_at(&finder->folders, current), path, FILE_FOLDER);
        real = fits.count == 1 ? file_real_path(finder->arena, fits.items[0]) : NULL;
    }
    if (!real || file_kind(real) != FILE_FOLDER) {
        report(finder->diagnostics, CODE_FOLDER_MISSING, (Place){0}, path,
               "there is no folder \"%s\" to search for textures; correct it after -I, or in cook.json", path);
        return NULL;
    }
    return folder_at(&finder->folders, real);
}

static void add_folder(Arena *arena, FolderList *list, Folder *folder) {
    for (uint32_t i = 0; i < list->count; i++) {
        folder = list->items[i] == folder ? NULL : folder;
    }
    if (folder) {
        LIST_PUSH(arena, list, folder);
    }
}

Finder *finder_create(Arena *arena, const World *world, const Settings *settings, Diagnostics *diagnostics) {
    Finder *finder = ARENA_ARRAY(arena, Finder, 1);
    *finder = (Finder){
        .arena = arena,
        .diagnostics = diagnostics,
        .world = world,
        .folders = {.arena = arena, .code_page = settings_code_page(settings)},
        .current = path_is_absolute(world->folder) ? NULL : file_real_path(arena, ""),
    };
    const char *level = file_real_path(arena, world->folder);
    finder->level = folder_at(&finder->folders, level ? level : world->folder);
    finder->textures = world->textures ? textures_folder(finder) : NULL;
    for (uint32_t i = 0; i < settings->search_folders.count; i++) {
        add_folder(arena, &finder->search_paths, setting_folder(finder, settings->search_folders.items[i]));
    }
    for (uint32_t i = 0; i < settings->remaps.count; i++) {
        const Remap *remap = &settings->remaps.items[i];
        Folder *to = setting_folder(finder, remap->to);
        if (to) {
            LIST_PUSH(arena, &finder->remaps, (FolderRemap){written_path(arena, remap->from), to});
        }
    }
    return finder;
}

static ImagePlaces places_for(Finder *finder, Folder *beside) {
    Arena *arena = finder->arena;
    ImagePlaces places = {.remaps = finder->remaps, .above_level = folder_parent(&finder->folders, finder->level)};
    add_folder(arena, &places.own, beside);
    if (beside != finder->level && is_within(folder_path(finder->level), folder_path(beside))) {
        add_folder(arena, &places.trees, beside);
    }
    FolderList *const lists[] = {&places.own, &places.trees};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        add_folder(arena, lists[list], finder->textures);
        add_folder(arena, lists[list], finder->level);
        for (uint32_t i = 0; i < finder->search_paths.count; i++) {
            add_folder(arena, lists[list], finder->search_paths.items[i]);
        }
    }
    Folder *const starts[] = {beside, finder->level};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (Folder *folder = starts[i]; (folder = folder_parent(&finder->folders, folder));) {
            add_folder(arena, &places.parents, folder);
        }
    }
    return places;
}

static Origin *origin_of(Finder *finder, const char *ase_path) {
    const char *folder =
        ase_path ? path_folder(finder->arena, absolute_path(finder, ase_path)) : folder_path(finder->level);
    const uint32_t index = names_intern(finder->arena, &finder->origins_by_folder, folder, finder->origins.count);
    if (index == finder->origins.count) {
        Origin *origin = ARENA_ZEROED(finder->arena, Origin, 1);
        origin->places = places_for(finder, folder_at(&finder->folders, folder));
        LIST_PUSH(finder->arena, &finder->origins, origin);
    }
    return finder->origins.items[index];
}

// ---- Textures

static Lookup *look_up(Finder *finder, Origin *origin, const char *written) {
    const uint32_t index = names_intern(finder->arena, &origin->lookups_by_text, written, origin->lookups.count);
    if (index == origin->lookups.count) {
        Lookup *lookup = ARENA_ZEROED(finder->arena, Lookup, 1);
        lookup->path = written_path(finder->arena, strlen(written) <= MAX_WRITTEN_PATH ? written : "");
        lookup->answer = image_search(&finder->folders, &origin->places, &lookup->path);
        LIST_PUSH(finder->arena, &origin->lookups, lookup);
        if (lookup->answer.is_fixed) {
            names_intern(finder->arena, &finder->fixed_paths, lookup->answer.best.items[0], 0);
        }
    }
    return origin->lookups.items[index];
}

static const char *places_tried(Finder *finder, const ImagePlaces *places, const Lookup *lookup) {
    Arena *arena = finder->arena;
    const WrittenPath *path = &lookup->path;
    const bool has_folders = path->count - path->first > 1;
    const char *text = text_format(arena, "Tried, in any letter case and as %s:", image_extensions_text(arena));
    if (lookup->answer.remapped.count > 0) {
        text = text_format(arena, "%s %s;", text, paths_text(finder, lookup->answer.remapped));
    }
    text =
        text_format(arena, "%s %s in %s;", text, has_folders || path->ups ? "the path and each tail of it" : "the name",
                    folders_text(finder, places->own));
    if (has_folders && places->parents.count > 0) {
        text = text_format(arena, "%s tails with a folder in %s;", text, chains_text(finder, places->parents));
    }
    text = text_format(arena, "%s the name anywhere below %s", text, folders_text(finder, places->trees));
    if (lookup->answer.walk_is_cut) {
        text = text_format(arena, "%s (up to %d folders of each)", text, FOLDER_WALK_LIMIT);
    }
    if (places->above_level) {
        text = text_format(arena, "%s, and in \"%s\"", text, shown_path(finder, folder_path(places->above_level)));
    }
    return text;
}

static const char *advice_for_miss(Finder *finder, const ImagePlaces *places, const Lookup *lookup) {
    const char *mend = "copy it into the level's folder, or name its folder with -I";
    if (lookup->path.first == lookup->path.count) {
        return text_format(finder->arena, "%s. That is not the name of a file", mend);
    }
    const char *unreadable = image_search_unreadable(&finder->folders, places, &lookup->path);
    if (unreadable) {
        mend = text_format(finder->arena,
                           "\"%s\" is of a kind that cook does not read, so save it beside that as PNG or TGA",
                           shown_path(finder, unreadable));
    }
    return text_format(finder->arena, "%s. %s", mend, places_tried(finder, places, lookup));
}

static void report_missing_texture(Finder *finder, Origin *origin, const char *bitmap, const char *other_name,
                                   Place place) {
    Lookup *lookup = look_up(finder, origin, bitmap);
    if (!lookup->advice) {
        lookup->advice = advice_for_miss(finder, &origin->places, lookup);
    }
    report(finder->diagnostics, CODE_TEXTURE_MISSING, place, bitmap, "cannot find the texture \"%.*s\"; %s%s",
           MAX_WRITTEN_PATH, bitmap, lookup->advice,
           other_name ? text_format(finder->arena, "; then the same for the material's name, \"%s\"", other_name) : "");
}

// Once for each image, however many rooms use it.
static void report_shadowed(Finder *finder, const char *written, const ImageAnswer *answer, Place place) {
    const uint32_t count = finder->shadowed_paths.count;
    if (names_intern(finder->arena, &finder->shadowed_paths, answer->shadowed, count) == count) {
        report(finder->diagnostics, CODE_TEXTURE_SHADOWED, place, written,
               "the texture \"%s\" is taken from \"%s\", which hides a different image, \"%s\"; delete or rename the "
               "one that is out of date",
               written, shown_path(finder, answer->best.items[0]), shown_path(finder, answer->shadowed));
    }
}

const char *finder_texture(Finder *finder, const char *bitmap, const char *material_name, Place place) {
    Origin *origin = origin_of(finder, place.file);
    const bool name_is_path = material_name && image_name_is_path(material_name);
    const char *const paths[] = {bitmap, name_is_path ? material_name : NULL};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const ImageAnswer answer = paths[i] ? look_up(finder, origin, paths[i])->answer : (ImageAnswer){0};
        const Texts best = answer.best;
        if (answer.shadowed) {
            report_shadowed(finder, paths[i], &answer, place);
        }
        if (best.count == 1) {
            return shown_path(finder, best.items[0]);
        }
        if (best.count > 1) {
            report(finder->diagnostics, CODE_TEXTURE_AMBIGUOUS, place, paths[i],
                   "the texture \"%s\" fits %s equally well; delete or rename all but one, or put the right one's "
                   "folder and exact name in the material",
                   paths[i], paths_text(finder, best));
            return NULL;
        }
    }
    if (bitmap) {
        const bool tried_name = name_is_path && strcmp(bitmap, material_name) != 0;
        report_missing_texture(finder, origin, bitmap, tried_name ? material_name : NULL, place);
    }
    return NULL;
}

// A folder from the settings may be anywhere on this machine, so the way to it must not reach the pak.
static const char *path_from_setting(const Finder *finder, const Folder *setting, const char *absolute) {
    const char *folder = folder_path(setting);
    const char *level = folder_path(finder->level);
    if (!is_within(folder, absolute) || is_within(folder, level) || is_within(level, folder)) {
        return NULL;
    }
    return text_format(finder->arena, ".../%s/%s", path_name(folder), path_relative(finder->arena, folder, absolute));
}

const char *finder_stored_path(Finder *finder, const char *path) {
    const char *absolute = absolute_path(finder, path);
    const char *stored = NULL;
    for (uint32_t i = 0; i < finder->search_paths.count && !stored; i++) {
        stored = path_from_setting(finder, finder->search_paths.items[i], absolute);
    }
    for (uint32_t i = 0; i < finder->remaps.count && !stored; i++) {
        stored = path_from_setting(finder, finder->remaps.items[i].to, absolute);
    }
    if (!stored) {
        stored = names_find(&finder->fixed_paths, absolute) == COOK_NONE
                     ? path_relative(finder->arena, folder_path(finder->level), absolute)
                     : text_format(finder->arena, ".../%s", path_name(absolute));
    }
    return text_valid(finder->arena, stored);
}

Texts finder_folders_read(const Finder *finder) {
    return finder->folders.listed;
}
