#include "cli/session.h"

#include "base/guard.h"
#include "base/suggestion.h"
#include "check/budgets.h"
#include "cli/project.h"
#include "runtime/support.h"

#include <string.h>

void session_configure(Session *session) {
    project_read(session);
    const Options *options = session->options;
    session->policy = options->policy;
    session->settings = (Settings){
        .cpu = cpu_best(),
        .axes = options->axes.value,
        .sphere = options->sphere.value,
        .texture_format = options->texture_format.value,
        .max_texture_size = options->max_texture_size,
        .grid = options->grid,
        .smallest_opening = options->smallest_opening,
        .depth = options->depth,
        .code_page = options->code_page,
        .search_folders = options->search_folders,
    };
    project_configure(session);
}

void session_lower_errors(Session *session, const char *prefix) {
    Policy *policy = &session->policy;
    for (Code code = 0; code < CODE_COUNT; code++) {
        const CodeInfo *info = code_info(code);
        if (info->class == CLASS_ERROR && policy->severities[code] == SEVERITY_DEFAULT &&
            strncmp(info->name, prefix, strlen(prefix)) == 0) {
            policy_set(policy, code, SEVERITY_WARNING);
        }
    }
}

Source session_read(Session *session, const char *path, Effort effort) {
    Arena *arena = session->arena;
    Diagnostics *diagnostics = arena_copy(arena, &(Diagnostics){.arena = arena}, 1, sizeof(Diagnostics));
    Source source = {.path = path, .kind = pipeline_input_kind(path, session->worker, diagnostics)};
    if (source.kind == INPUT_WORLD || source.kind == INPUT_ASE) {
        Settings *settings = arena_copy(arena, &session->settings, 1, sizeof *settings);
        settings->effort = effort;
        source.build = ARENA_ARRAY(arena, Build, 1);
        *source.build =
            (Build){.settings = settings, .arena = arena, .worker = session->worker, .diagnostics = diagnostics};
        source.failed = !pipeline_run(&source.pak, source.build, path, source.kind);
        source.build->diagnostics = &session->diagnostics;
        session->build = source.build;
    }
    const Texts inputs = source.build ? source.build->inputs : (Texts){&path, 1, 1};
    for (uint32_t i = 0; i < inputs.count; i++) {
        LIST_PUSH(arena, &session->inputs, inputs.items[i]);
    }
    if (effort == EFFORT_SUMMARY) {
        session_lower_errors(session, "texture-");
    }
    source.failed |= diagnostics_fatal(diagnostics);
    diagnostics_merge(&session->diagnostics, diagnostics);
    project_apply_baseline(session);
    return source;
}

void session_report_error(Session *session, const char *path, const CookError *error) {
    const Place place = {path, 0};
    if (error->status == COOK_ERROR_MEMORY) {
        guard_out_of_memory();
    } else if (error->status == COOK_ERROR_VERSION) {
        report(&session->diagnostics, CODE_PAK_VERSION, place, "", "%s; upgrade cook, or cook the level again",
               error->message);
    } else if (error->status == COOK_ERROR_DAMAGED) {
        report(&session->diagnostics, CODE_PAK_DAMAGED, place, "", "%s; cook the level again", error->message);
    } else {
        report(&session->diagnostics, CODE_SYSTEM, place, "", "%s", error->message);
    }
}

static void close_level(void *level) {
    cook_close(level);
}

// An option that changes stored values cannot act on a pak, and ignoring it would mislead.
static bool choice_matches(Session *session, const char *path, const char *option, Choice asked, uint32_t cooked) {
    if (asked.given && asked.value != cooked) {
        report(&session->diagnostics, CODE_USAGE, (Place){path, 0}, option,
               "this pak was cooked with --%s %s; cook its sources again to change that", option,
               options_choice_name(session->arena, option, cooked));
        return false;
    }
    return true;
}

CookLevel *session_open(Session *session, const Source *source) {
    CookError error;
    CookLevel *level;
    if (source->pak.piece_count) {
        const Bytes bytes = pak_join(&source->pak, session->arena);
        level = cook_open_memory(bytes.data, bytes.size, NULL, &error);
    } else if (source->kind == INPUT_PAK) {
        level = cook_open_file(source->path, NULL, &error);
    } else {
        return NULL;
    }
    if (!level) {
        session_report_error(session, source->path, &error);
        return NULL;
    }
    arena_defer(session->arena, close_level, level);
    const CookSummary *summary = cook_world(level)->summary;
    const bool as_asked =
        choice_matches(session, source->path, "axes", session->options->axes, summary->axes) &&
        choice_matches(session, source->path, "sphere", session->options->sphere, summary->sphere_kind);
    return as_asked ? level : NULL;
}

CookLevel *session_level(Session *session, const char *path, Effort effort) {
    const Source source = session_read(session, path, effort);
    return source.failed ? NULL : session_open(session, &source);
}

enum {
    PAK_PARTS = 32, // that are verified side by side
};

typedef struct Verifier {
    const CookLevel *level;
    CookError errors[PAK_PARTS];
} Verifier;

static void verify_part(void *context, size_t index, Worker *worker) {
    (void)worker;
    Verifier *verifier = context;
    cook_verify_part(verifier->level, (uint32_t)index, PAK_PARTS, &verifier->errors[index]);
}

bool session_verify(Session *session, const CookLevel *level, const char *path) {
    Verifier verifier = {.level = level};
    jobs_run(session->worker, PAK_PARTS, verify_part, &verifier);
    for (size_t i = 0; i < PAK_PARTS; i++) {
        if (verifier.errors[i].status != COOK_OK) {
            session_report_error(session, path, &verifier.errors[i]);
            return false;
        }
    }
    return true;
}

void session_audit_pak(Session *session, const CookLevel *level, const char *path) {
    budgets_check_pak(session->settings.budgets, level, path, session->arena, &session->diagnostics);
    project_apply_baseline(session);
}

static bool is_among(Session *session, const char *kind, const char *name, Texts names) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0) {
            return true;
        }
    }
    report(&session->diagnostics, CODE_USAGE, (Place){0}, kind, "no %s is named \"%s\"; %s", kind, name,
           suggestion_for(&(Suggester){.names = names}, name, "cook --inspect lists them", session->arena));
    return false;
}

bool session_find_room(Session *session, const CookWorld *world, uint32_t *room) {
    const char *id = session->options->room;
    Texts ids = {0};
    for (uint32_t i = 0; id && i < world->room_count; i++) {
        LIST_PUSH(session->arena, &ids, cook_string(world, world->rooms[i].id));
    }
    *room = id ? cook_find_room(world, id) : COOK_NONE;
    return !id || is_among(session, "room", id, ids);
}

bool session_has_object(Session *session, const CookWorld *world, uint32_t room) {
    const CookRange objects = room == COOK_NONE ? (CookRange){0, world->object_count} : world->rooms[room].objects;
    Texts names = {0};
    for (uint32_t i = objects.first; i < objects.first + objects.count; i++) {
        LIST_PUSH(session->arena, &names, cook_string(world, world->objects[i].name));
    }
    return is_among(session, room == COOK_NONE ? "object" : "object of that room", session->options->object, names);
}

Severity session_severity(const Session *session, const Diagnostic *diagnostic) {
    return diagnostic->known ? SEVERITY_SILENT : policy_severity(&session->policy, diagnostic->code);
}

ExitStatus session_status(const Session *session) {
    ExitStatus status = session->least_status;
    for (uint32_t i = 0; i < session->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &session->diagnostics.list.items[i];
        const CodeClass class = code_info(diagnostic->code)->class;
        const ExitStatus own = class == CLASS_SYSTEM                                     ? EXIT_SYSTEM_FAILED
                               : class == CLASS_USAGE                                    ? EXIT_BAD_USAGE
                               : session_severity(session, diagnostic) == SEVERITY_ERROR ? EXIT_BAD_LEVEL
                                                                                         : EXIT_DONE;
        status = own > status ? own : status;
    }
    return status;
}
