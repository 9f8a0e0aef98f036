// cook --init FOLDER -o world.xml
#include "cli/commands.h"

#include "base/guard.h"
#include "base/path.h"
#include "sight/door_checks.h"

#include <ctype.h>
#include <libxml/tree.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

// Runs of digits go by their value, so that Room2 comes before Room10.
static int compare_names(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    for (size_t i = 0; a[i] && b[i]; i++) {
        const size_t lengths[2] = {strspn(a + i, DIGITS), strspn(b + i, DIGITS)};
        if (lengths[0] && lengths[1] && lengths[0] != lengths[1]) {
            return lengths[0] < lengths[1] ? -1 : 1;
        }
        if (a[i] != b[i]) {
            break;
        }
    }
    return strcmp(a, b);
}

static Texts list_rooms(Arena *arena, const char *folder) {
    const FolderEntries entries = folder_list(arena, folder);
    Texts names = {0};
    for (const FolderEntry *entry = entries.items; entry < LIST_END(&entries); entry++) {
        if (entry->kind == FILE_REGULAR && entry->name[0] != '.' &&
            text_equal_nocase(path_extension(entry->name), ".ase")) {
            LIST_PUSH(arena, &names, entry->name);
        }
    }
    if (names.count) {
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    }
    return names;
}

// What is left of each name without its first `skip` bytes and, unless `whole`, its extension. NULL if two are alike.
static const char **ids_from(Arena *arena, Texts names, size_t skip, bool whole) {
    const char **ids = ARENA_ARRAY(arena, const char *, names.count);
    Names seen = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        ids[i] = text_slice(arena, name + skip, (whole ? strlen(name) : (size_t)(path_extension(name) - name)) - skip);
        if (names_intern(arena, &seen, ids[i], i) != i) {
            return NULL;
        }
    }
    return ids;
}

// Room0.ase, Room1.ase and so on are rooms 0, 1 and so on. Any other room is named after its file.
static const char **choose_ids(Arena *arena, Texts names) {
    const size_t prefix = strcspn(names.items[0], DIGITS);
    bool is_numbered = true;
    for (uint32_t i = 0; i < names.count && is_numbered; i++) {
        const char *name = names.items[i];
        is_numbered = strncmp(name, names.items[0], prefix) == 0 && isdigit((unsigned char)name[prefix]) &&
                      name + prefix + strspn(name + prefix, DIGITS) == path_extension(name);
    }
    const char **ids = ids_from(arena, names, is_numbered ? prefix : 0, false);
    return ids ? ids : ids_from(arena, names, 0, true);
}

typedef LIST(uint32_t) Neighbours;

// For each room, those that someone can be shown to see from it or it from, through an opening.
static const Neighbours *find_doors(Build *build, uint32_t *door_count) {
    const Site site = site_of(build);
    const CookWorld *world = &site.world;
    Surveyor surveyor = surveyor_create(&site, DOOR_CHECK_EYES, build->arena);
    Neighbours *neighbours = ARENA_ZEROED(build->arena, Neighbours, world->room_count);
    for (uint32_t i = 0; i < world->opening_count;) {
        const uint32_t *rooms = world->openings[i].rooms;
        const CookRange openings = cook_openings_between(world, rooms[0], rooms[1]);
        Witness witness;
        if (door_witness(&surveyor, openings, &witness)) {
            LIST_PUSH(build->arena, &neighbours[rooms[0]], rooms[1]);
            LIST_PUSH(build->arena, &neighbours[rooms[1]], rooms[0]);
            ++*door_count;
        }
        i += openings.count;
    }
    return neighbours;
}

static void free_document(void *document) {
    xmlFreeDoc(document);
}

static xmlNode *add_element(xmlNode *parent, const char *name, const char *attribute, const char *value) {
    xmlNode *element = guard_allocated(xmlNewChild(parent, NULL, BAD_CAST name, NULL));
    guard_allocated(xmlNewProp(element, BAD_CAST attribute, BAD_CAST value));
    return element;
}

static Bytes world_text(Arena *arena, const World *world, const char *way, const Neighbours *neighbours) {
    xmlDoc *document = arena_defer(arena, free_document, xmlNewDoc(BAD_CAST "1.0"));
    xmlNode *root = guard_allocated(xmlNewDocNode(document, NULL, BAD_CAST "world", NULL));
    xmlDocSetRootElement(document, root);
    const WorldRoom *rooms = world->rooms.items;
    for (uint32_t room = 0; room < world->rooms.count; room++) {
        xmlNode *element = add_element(root, "room", "id", rooms[room].id);
        guard_allocated(xmlNewProp(element, BAD_CAST "file", BAD_CAST path_join(arena, way, rooms[room].file)));
    }
    for (uint32_t room = 0; room < world->rooms.count; room++) {
        xmlNode *doors = neighbours[room].count ? add_element(root, "doors", "room", rooms[room].id) : NULL;
        for (uint32_t i = 0; i < neighbours[room].count; i++) {
            add_element(doors, "door", "to", rooms[neighbours[room].items[i]].id);
        }
    }
    xmlChar *text = NULL;
    int size = 0;
    xmlDocDumpFormatMemoryEnc(document, &text, &size, "UTF-8", 1);
    return (Bytes){arena_defer(arena, xmlFree, text), (size_t)size};
}

static bool may_write(Session *session, const char *folder, Texts names) {
    const Options *options = session->options;
    if (names.count == 0) {
        const FileKind kind = file_kind(folder);
        report(&session->diagnostics, kind == FILE_REGULAR ? CODE_USAGE : CODE_FILE_MISSING, (Place){folder, 0},
               "folder", "%s; give --init the folder that holds one ASE file for each room",
               kind == FILE_FOLDER   ? "this folder holds no ASE file"
               : kind == FILE_ABSENT ? "there is no such folder"
                                     : "this is not a folder");
        return false;
    }
    if (options->output && !options->force && file_kind(options->output) == FILE_REGULAR) {
        report(&session->diagnostics, CODE_USAGE, (Place){options->output, 0}, "output",
               "this file exists, and is left as it is; give -o another name, or add --force to overwrite it");
        return false;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (name[0] == ' ' || strchr(name, '\\') || strcmp(text_printable(session->arena, name), name) != 0) {
            report(&session->diagnostics, CODE_USAGE, (Place){path_join(session->arena, folder, name), 0}, "name",
                   "world.xml cannot name a file that starts with a space, or has a backslash, a control character or "
                   "bytes that are not UTF-8; rename it");
            return false;
        }
    }
    return true;
}

// The draft has no doors to be wrong about, and only what stops a room being read stops the draft.
static bool cook_draft(Session *session, Build *build) {
    Pak pak;
    const bool is_cooked = pipeline_run_world(&pak, build) && !diagnostics_fatal(build->diagnostics);
    for (uint32_t i = 0; i < build->inputs.count; i++) {
        LIST_PUSH(session->arena, &session->inputs, build->inputs.items[i]);
    }
    for (uint32_t i = 0; i < build->diagnostics->list.count; i++) {
        if (code_is_fatal(build->diagnostics->list.items[i].code)) {
            diagnostics_add(&session->diagnostics, &build->diagnostics->list.items[i]);
        }
    }
    return is_cooked;
}

void command_init(Session *session) {
    Arena *arena = session->arena;
    const char *folder = session->options->files.items[0];
    const char *output = session->options->output;
    const Texts names = list_rooms(arena, folder);
    if (!may_write(session, folder, names)) {
        return;
    }
    Diagnostics diagnostics = {.arena = arena};
    Build build = {.settings = &session->settings,
                   .arena = arena,
                   .worker = session->worker,
                   .diagnostics = &diagnostics,
                   .world = {.path = folder, .folder = folder}};
    const char **ids = choose_ids(arena, names);
    for (uint32_t i = 0; i < names.count; i++) {
        LIST_PUSH(arena, &build.world.rooms, (WorldRoom){.id = ids[i], .file = names.items[i]});
    }
    if (!cook_draft(session, &build)) {
        return;
    }
    uint32_t door_count = 0;
    const Neighbours *neighbours = find_doors(&build, &door_count);
    const char *from = output ? file_real_path(arena, path_folder(arena, output)) : NULL;
    const char *to = file_real_path(arena, folder);
    const Bytes text = world_text(arena, &build.world, from && to ? path_relative(arena, from, to) : "", neighbours);
    if (output && !session_write(session, &text, 1)) {
        return;
    }
    if (session->json) {
        json_add(session->json, "room_count", json_integer(names.count));
        json_add(session->json, "door_count", json_integer(door_count));
        json_add(session->json, "world", json_text((const char *)text.data));
    } else if (!output) {
        fputs((const char *)text.data, stdout);
    }
}
