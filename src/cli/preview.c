// cook --preview
#include "preview/preview.h"
#include "base/guard.h"
#include "base/vector.h"
#include "cli/commands.h"
#include "cli/view.h"
#include "texture/png.h"

static void destroy_pose(void *pose) {
    cook_pose_destroy(pose);
}

static const CookPose *pose_at(Session *session, const CookLevel *level, float seconds) {
    CookPose *pose = arena_defer(session->arena, destroy_pose, cook_pose_create(level, NULL));
    if (cook_pose_set_time(pose, COOK_ALL_RIGS, seconds, NULL) != COOK_OK) {
        guard_out_of_memory();
    }
    return pose;
}

void command_preview(Session *session) {
    const Options *options = session->options;
    Arena *arena = session->arena;
    const char *path = options->files.items[0];
    CookLevel *level = session_level(session, path, EFFORT_COOK);
    View view;
    uint32_t room;
    if (!level || !view_from_options(&view, session, level) || !session_find_room(session, cook_world(level), &room)) {
        return;
    }
    const CookWorld *world = cook_world(level);
    if (!options->eye.given) {
        view.camera = cook_overview(world, room, view.camera.aspect, options->field_of_view);
    } else if (!options->look.given) {
        const CookBounds *bounds = room == COOK_NONE ? &world->summary->bounds : &world->rooms[room].bounds;
        const CookVec3 middle = box_middle(bounds->box);
        // From the middle itself any way will do.
        view.camera.forward =
            vec3_equal(middle, view.camera.eye) ? (CookVec3){1, 0, 0} : vec3_sub(middle, view.camera.eye);
    }
    const CookPose *pose = options->seconds > 0 ? pose_at(session, level, options->seconds) : NULL;
    cook_query_follow(view.query, pose);
    const bool is_culled = options->eye.given && room == COOK_NONE;
    const CookVisible visible =
        is_culled ? *cook_query_run(view.query, &view.camera) : preview_everything(world, room, arena);

    CookError error;
    const Preview *preview = preview_open(level, &visible, session->settings.cpu, session->worker, arena, &error);
    if (!preview) {
        session_report_error(session, path, &error);
        return;
    }
    const Image image = image_create(view.size.width, view.size.height, arena);
    const CookFrame frame = {view.camera, &visible, pose, options->overlay};
    preview_draw(preview, &(Shot){frame, image.width, image.height, image.rgba, NULL}, session->worker);
    const Bytes png = png_encode(image, arena);
    session_write(session, &png, 1);
}
