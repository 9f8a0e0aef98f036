#include "cli/view.h"

#include "base/vector.h"

#include "sight/site.h"

#include <string.h>

// An id may itself hold a colon, so each one in turn is tried as the divider.
static bool shut_door(Session *session, CookQuery *query, const CookWorld *world, const char *pair) {
    const char *fault = "give the ids of two rooms with a colon between them; cook --inspect lists the rooms";
    for (const char *colon = strchr(pair, ':'); colon; colon = strchr(colon + 1, ':')) {
        const uint32_t room = cook_find_room(world, text_slice(session->arena, pair, (size_t)(colon - pair)));
        const uint32_t other = cook_find_room(world, colon + 1);
        if (room != COOK_NONE && other != COOK_NONE) {
            if (cook_query_set_shut(query, room, other, true)) {
                return true;
            }
            fault = "those rooms share no door and no opening; cook --inspect lists the ones that do";
        }
    }
    report(&session->diagnostics, CODE_USAGE, (Place){0}, pair, "--shut %s: %s", pair, fault);
    return false;
}

static const char *find_mistake(const Options *options, const CookWorld *world) {
    if (options->look.given && vec3_equal(options->look.value, options->eye.value)) {
        return "--look is the same point as --eye; give a point in front of the camera";
    }
    if (options->cull.given && options->cull.value != COOK_CULL_DEPTH && options->depth) {
        return "--depth only applies to --cull depth; leave one of them out";
    }
    if (options->cull.given && options->cull.value == COOK_CULL_DEPTH && !options->depth && !world->summary->depth) {
        return "--cull depth needs --depth N, as the world sets no depth";
    }
    return NULL;
}

bool view_from_options(View *view, Session *session, const CookLevel *level) {
    const Options *options = session->options;
    const CookWorld *world = cook_world(level);
    const char *mistake = find_mistake(options, world);
    if (mistake) {
        report(&session->diagnostics, CODE_USAGE, (Place){0}, "camera", "%s", mistake);
        return false;
    }
    *view = (View){
        .size = options->size.width ? options->size : (ImageSize){1280, 720},
        .camera = cook_camera(world, options->eye.value, (options->look.given ? options->look : options->eye).value),
        .query = query_owned_by(session->arena, cook_query_create(level, NULL)),
    };
    view->camera.aspect = (float)view->size.width / (float)view->size.height;
    if (options->field_of_view > 0) {
        view->camera.field_of_view = options->field_of_view;
    }
    if (options->depth) {
        cook_query_set_cull(view->query, COOK_CULL_DEPTH);
        cook_query_set_depth(view->query, options->depth);
    } else if (options->cull.given) {
        cook_query_set_cull(view->query, options->cull.value);
    }
    bool sound = true;
    for (uint32_t i = 0; i < options->shut_doors.count; i++) {
        sound &= shut_door(session, view->query, world, options->shut_doors.items[i]);
    }
    if (sound && options->eye.given) {
        view->visible = cook_query_run(view->query, &view->camera);
    }
    return sound;
}
