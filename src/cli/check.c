// cook --check FILE...
#include "cli/commands.h"

#include "base/path.h"
#include "check/budgets.h"
#include "cli/project.h"
#include "sight/worst_view.h"
#include "source/folded_name.h"
#include "source/spelling.h"
#include "source/xml.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// One file to check, and what came of it.
typedef struct Target {
    const char *path;
    bool is_world;
    bool is_found;   // in a folder, and not named on the command line
    bool is_unread;  // a world whose XML was refused
    bool is_covered; // it has been checked already, such as by a world that names it
    Diagnostics diagnostics;
    Texts inputs;
    Texts room_ids; // of a world or a pak
    WorstView view;
    const char *view_room; // its id, or NULL
} Target;

typedef struct Checker {
    Session *session;
    LIST(Target) targets;
} Checker;

static void add_target(Checker *checker, const char *path, bool is_found) {
    Session *session = checker->session;
    Diagnostics unheard = {.arena = session->arena}; // checking the file will say the same again
    const bool is_world = pipeline_input_kind(path, session->worker, &unheard) == INPUT_WORLD;
    LIST_PUSH(
        session->arena, &checker->targets,
        (Target){.path = path, .is_world = is_world, .is_found = is_found, .diagnostics = {.arena = session->arena}});
}

// A folder may hold any other XML. A world is told by its text, so that one that no longer parses is still checked.
static bool is_world_file(Arena *scratch, const char *path) {
    if (!text_equal_nocase(path_extension(path), ".xml")) {
        return false;
    }
    const ArenaMark mark = arena_mark(scratch);
    Diagnostics unheard = {.arena = scratch};
    Bytes bytes;
    bool is_world = text_equal_nocase(path_name(path), "world.xml");
    if (!is_world && file_read(&bytes, scratch, path, XML_MAX_BYTES, (Place){0}, &unheard)) {
        const char *text = (const char *)(spelled_in_utf16(bytes) ? text_decode(scratch, bytes, "UTF-16") : bytes).data;
        text = folded_name(scratch, text);
        is_world = strstr(text, "<world") && strstr(text, "<room");
    }
    arena_rewind(scratch, mark);
    return is_world;
}

static void add_folder(Checker *checker, const char *folder) {
    const FolderEntries entries = folder_list(checker->session->arena, folder);
    if (entries.count == 0 && folder_is_forbidden(folder)) {
        report(&checker->session->diagnostics, CODE_SYSTEM, (Place){folder, 0}, "",
               "this folder cannot be listed, so nothing in it was checked; mend its permissions");
    }
    for (uint32_t i = 0; i < entries.count; i++) {
        const FolderEntry *entry = &entries.items[i];
        const char *path = path_join(checker->session->arena, strcmp(folder, ".") == 0 ? "" : folder, entry->name);
        if (entry->name[0] == '.') {
            continue;
        }
        if (entry->kind == FILE_FOLDER && !entry->is_link) {
            add_folder(checker, path);
        } else if (entry->kind == FILE_REGULAR && (text_equal_nocase(path_extension(path), ".ase") ||
                                                   is_world_file(checker->session->worker->scratch, path))) {
            add_target(checker, path, true);
        }
    }
}

static void add_argument(Checker *checker, const char *path) {
    if (file_kind(path) != FILE_FOLDER) {
        add_target(checker, path, false);
        return;
    }
    const uint32_t before = checker->targets.count;
    add_folder(checker, path);
    if (checker->targets.count == before) {
        report(&checker->session->diagnostics, CODE_FILE_MISSING, (Place){path, 0}, path,
               "this folder holds no world and no ASE file, so nothing was checked; name the level's folder");
    }
}

static void check_pak(Session *session, const Source *source, Target *target, Arena *arena) {
    if (session->options->depth && session->options->files.count == 1) {
        report(&session->diagnostics, CODE_USAGE, (Place){source->path, 0}, "depth",
               "--depth is checked from views of the sources, which a pak lacks; check its world.xml");
    }
    const CookLevel *level = session_open(session, source);
    if (level && session_verify(session, level, source->path)) {
        session_audit_pak(session, level, source->path);
        const CookWorld *world = cook_world(level);
        for (uint32_t i = 0; i < world->room_count; i++) {
            LIST_PUSH(arena, &target->room_ids, text_copy(arena, cook_string(world, world->rooms[i].id)));
        }
    }
}

static void keep_worst_view(Target *target, Build *build, Arena *arena) {
    target->view = worst_view_find(build);
    if (target->view.found) {
        target->view.command = text_copy(arena, target->view.command);
        const uint32_t room = target->view.room;
        target->view_room = room == COOK_NONE ? NULL : text_copy(arena, build->world.rooms.items[room].id);
    }
}

// Each file has a session of its own, so that a thousand of them need no more memory than the largest few.
static void check_target(const Checker *checker, Target *target, Worker *worker) {
    const Session *whole = checker->session;
    Arena *arena = arena_create_shared(whole->arena);
    Session session = {.arena = arena,
                       .worker = worker,
                       .options = whole->options,
                       .settings = whole->settings,
                       .policy = whole->policy,
                       .diagnostics = {.arena = arena}};
    session.settings.progress = target->is_world ? whole->settings.progress : NULL;
    const Source source = session_read(&session, target->path, EFFORT_CHECK);
    if (source.kind == INPUT_PAK) {
        check_pak(&session, &source, target, whole->arena);
    }
    // Among many lone files most are props, which nobody stands in.
    if (source.build && !source.failed && (target->is_world || checker->targets.count == 1)) {
        keep_worst_view(target, source.build, whole->arena);
    }
    for (uint32_t i = 0; target->is_world && source.build && i < source.build->world.rooms.count; i++) {
        LIST_PUSH(whole->arena, &target->room_ids, text_copy(whole->arena, source.build->world.rooms.items[i].id));
    }
    target->is_unread = source.build && !source.build->finder;
    diagnostics_merge(&target->diagnostics, &session.diagnostics);
    for (uint32_t i = 0; i < session.inputs.count; i++) {
        LIST_PUSH(whole->arena, &target->inputs, text_copy(whole->arena, session.inputs.items[i]));
    }
    arena_destroy(arena);
}

static void check_lone_file(void *context, size_t index, Worker *worker) {
    const Checker *checker = context;
    Target *target = &checker->targets.items[index];
    if (!target->is_world && !target->is_covered) {
        check_target(checker, target, worker);
    }
}

// Returns whether it was there already.
static bool cover(Arena *arena, Names *covered, const char *path) {
    const char *real = file_real_path(arena, path);
    const uint32_t count = covered->count;
    return names_intern(arena, covered, real ? real : path, count) != count;
}

// A world that could not be read names no file, but those in its folder are most likely its rooms.
static bool is_beside(Texts unread_worlds, const char *path) {
    for (uint32_t i = 0; i < unread_worlds.count; i++) {
        const char *world = unread_worlds.items[i];
        if (strncmp(world, path, (size_t)(path_name(world) - world)) == 0) {
            return true;
        }
    }
    return false;
}

// A room checked alone would lack its world's texture folder and rules, so the worlds go first and cover their rooms.
static void check_targets(Checker *checker) {
    Session *session = checker->session;
    Target *const end = LIST_END(&checker->targets);
    Names covered = {0};
    Texts unread_worlds = {0};
    for (Target *target = checker->targets.items; target < end; target++) {
        target->is_covered = target->is_world && cover(session->arena, &covered, target->path);
        if (target->is_world && !target->is_covered) {
            check_target(checker, target, session->worker);
            if (target->is_unread) {
                LIST_PUSH(session->arena, &unread_worlds, target->path);
            }
        }
        for (uint32_t i = 0; i < target->inputs.count; i++) {
            cover(session->arena, &covered, target->inputs.items[i]);
        }
    }
    for (Target *target = checker->targets.items; target < end; target++) {
        // One that is passed over here must stay uncovered, in case it is also named on the command line.
        target->is_covered |= !target->is_world && ((target->is_found && is_beside(unread_worlds, target->path)) ||
                                                    cover(session->arena, &covered, target->path));
    }
    jobs_run(session->worker, checker->targets.count, check_lone_file, checker);
}

// A file that two worlds share has each of its faults once, and not twice.
static void gather(Session *session, const Target *target) {
    for (uint32_t i = 0; i < target->diagnostics.list.count; i++) {
        Diagnostic uncounted = target->diagnostics.list.items[i];
        uncounted.count = 0;
        const uint32_t index = session->diagnostics.list.count;
        diagnostics_add(&session->diagnostics, &uncounted);
        if (session->diagnostics.list.count > index) {
            session->diagnostics.list.items[index].count = target->diagnostics.list.items[i].count;
        }
    }
    for (uint32_t i = 0; i < target->inputs.count; i++) {
        LIST_PUSH(session->arena, &session->inputs, target->inputs.items[i]);
    }
}

static void add_json(cJSON *checked, const Target *target) {
    cJSON *entry = json_add(checked, NULL, cJSON_CreateObject());
    json_add(entry, "file", json_text(target->path));
    if (target->view.found) {
        cJSON *view = json_add(entry, "worst_view", cJSON_CreateObject());
        json_add(view, "triangles", json_integer((int64_t)target->view.triangles));
        json_add(view, "objects", json_integer(target->view.objects));
        json_add(view, "rooms", json_integer(target->view.rooms));
        json_add(view, "room", json_text(target->view_room));
        json_add(view, "eye", json_vec3(target->view.eye));
        json_add(view, "look", json_vec3(target->view.look));
        json_add(view, "command", json_text(target->view.command));
    }
}

static void print_worst_view(Arena *arena, const Target *target) {
    const WorstView *view = &target->view;
    printf("The worst view found in %s draws %" PRIu64 " triangles of %u object%s in %u room%s:\n  %s\n",
           text_printable(arena, target->path), view->triangles, view->objects, view->objects == 1 ? "" : "s",
           view->rooms, view->rooms == 1 ? "" : "s", text_printable(arena, view->command));
}

void command_check(Session *session) {
    Checker checker = {.session = session};
    for (uint32_t i = 0; i < session->options->files.count; i++) {
        add_argument(&checker, session->options->files.items[i]);
    }
    if (checker.targets.count > 0) {
        check_targets(&checker);
    }
    Texts room_ids = {0};
    cJSON *checked = session->json ? json_add(session->json, "checked", cJSON_CreateArray()) : NULL;
    for (uint32_t i = 0; i < checker.targets.count; i++) {
        const Target *target = &checker.targets.items[i];
        gather(session, target);
        for (uint32_t room = 0; room < target->room_ids.count; room++) {
            LIST_PUSH(session->arena, &room_ids, target->room_ids.items[room]);
        }
        if (checked && !target->is_covered) {
            add_json(checked, target);
        } else if (target->view.found && session->options->format.value == FORMAT_TEXT) {
            print_worst_view(session->arena, target);
        }
    }
    budgets_report_unused(session->settings.budgets, room_ids, session->arena, &session->diagnostics);
    project_settle_baseline(session);
}
