// cook --visible FILE --eye X,Y,Z
#include "cli/commands.h"
#include "cli/view.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct Wording {
    const char *name, *sentence;
} Wording;

static const Wording verdicts[] = {
    [COOK_DRAWN] = {"drawn", "is drawn"},
    [COOK_OUTSIDE_FRUSTUM] = {"outside-frustum", "is not drawn: it is outside the frustum"},
    [COOK_ROOM_TOO_DEEP] = {"room-too-deep", "is not drawn: no chain of open doors reaches its room within the depth"},
    [COOK_ROOM_UNSEEN] = {"room-unseen", "is not drawn: no chain of openings shows its room"},
    [COOK_OUTSIDE_OPENINGS] = {"outside-openings", "is not drawn: its room shows, but not the part where it is"},
};

static const char *const reasons_to_draw[] = {
    [COOK_CULL_DOORS] = "it is in the frustum, and no wall is known to hide all of it",
    [COOK_CULL_DEPTH] = "it is in the frustum, and the depth does not rule out its room",
    [COOK_CULL_FRUSTUM] = "it is in the frustum",
    [COOK_CULL_NONE] = "nothing is culled",
};

static const char *room_id(const CookWorld *world, uint32_t room) {
    return room == COOK_NONE ? NULL : cook_string(world, world->rooms[room].id);
}

static void show_verdicts(Session *session, const CookWorld *world, const CookQuery *query) {
    Arena *arena = session->arena;
    const char *name = session->options->object;
    cJSON *list = session->json ? json_add(session->json, "verdicts", cJSON_CreateArray()) : NULL;
    for (uint32_t object = 0; object < world->object_count; object++) {
        if (strcmp(cook_string(world, world->objects[object].name), name) != 0) {
            continue;
        }
        const CookVerdict verdict = cook_query_verdict(query, object);
        const char *room = room_id(world, world->objects[object].room);
        const char *why = verdicts[verdict].sentence;
        why = verdict == COOK_DRAWN ? text_format(arena, "%s: %s", why, reasons_to_draw[cook_query_cull(query)]) : why;
        const char *message = text_format(arena, "\"%s\" in room \"%s\" %s", name, room, why);
        if (list) {
            cJSON *item = json_add(list, NULL, cJSON_CreateObject());
            json_add(item, "name", json_text(name));
            json_add(item, "room", json_text(room));
            json_add(item, "drawn", cJSON_CreateBool(verdict == COOK_DRAWN));
            json_add(item, "verdict", json_text(verdicts[verdict].name));
            json_add(item, "message", json_text(message));
        } else {
            printf("%s\n", text_printable(arena, message));
        }
    }
}

static void show_view(Session *session, const CookWorld *world, const View *view) {
    Arena *arena = session->arena;
    const CookVisible *visible = view->visible;
    const char *room = room_id(world, cook_room_at(world, view->camera.eye));
    const CookCull cull = cook_query_cull(view->query);
    const char *cull_name = options_choice_name(arena, "cull", cull);
    Texts ids = {0};
    for (uint32_t i = 0; i < visible->room_count; i++) {
        LIST_PUSH(arena, &ids, room_id(world, visible->rooms[i]));
    }
    if (session->json) {
        json_add(session->json, "room", json_text(room));
        cJSON *rooms = json_add(session->json, "rooms", cJSON_CreateArray());
        for (uint32_t i = 0; i < ids.count; i++) {
            json_add(rooms, NULL, json_text(ids.items[i]));
        }
        json_add(session->json, "objects", json_integer(visible->object_count));
        json_add(session->json, "triangles", json_integer((int64_t)visible->triangle_count));
        json_add(session->json, "cull", json_text(cull_name));
        return;
    }
    printf("room       %s\n", room ? text_printable(arena, room) : "(none)");
    printf("cull       %s%s\n", cull_name,
           cull == COOK_CULL_DEPTH ? text_format(arena, " %u", cook_query_depth(view->query)) : "");
    printf("rooms      %s\n", ids.count ? text_printable(arena, text_join(arena, ids, ", ")) : "(none)");
    printf("objects    %u of %u\n", visible->object_count, world->object_count);
    printf("triangles  %" PRIu64 "\n", visible->triangle_count);
}

void command_visible(Session *session) {
    const Options *options = session->options;
    if (!options->eye.given) {
        report(&session->diagnostics, CODE_USAGE, (Place){0}, "eye", "--visible needs a camera; add --eye X,Y,Z");
        return;
    }
    // Only its image says whether a surface can be seen through, so a summary will not do.
    session_lower_errors(session, "texture-");
    const CookLevel *level = session_level(session, options->files.items[0], EFFORT_COOK);
    View view;
    if (!level || !view_from_options(&view, session, level) ||
        (options->object && !session_has_object(session, cook_world(level), COOK_NONE))) {
        return;
    }
    show_view(session, cook_world(level), &view);
    if (options->object) {
        show_verdicts(session, cook_world(level), view.query);
    }
}
