#include "sight/survey.h"

#include "check/budgets.h"
#include "sight/surveyor.h"
#include "sight/worst_view.h"

enum {
    RAYS_AT_A_DOOR = 12
};

typedef struct DepthSurvey {
    Surveyor *surveyor;
    CookQuery *by_doors, *by_depth;
    uint32_t needed; // the most that any view so far has needed
    Witness witness;
} DepthSurvey;

static bool is_too_deep(const DepthSurvey *survey, uint32_t object) {
    return object != COOK_NONE && cook_query_verdict(survey->by_depth, object) == COOK_ROOM_TOO_DEEP;
}

static void run_at_depth(const DepthSurvey *survey, const CookCamera *camera, uint32_t depth) {
    cook_query_set_depth(survey->by_depth, depth);
    cook_query_run(survey->by_depth, camera);
}

// No depth helps a room that no doors lead to. That is another finding.
static void try_look(DepthSurvey *survey, const CookCamera *camera, CookVec3 look) {
    Tracer *tracer = &survey->surveyor->tracer;
    const Ray ray = ray_towards(camera->eye, look);
    const Hit hit = tracer_shoot(tracer, ray, COOK_NONE);
    if (!is_too_deep(survey, hit.object) || !tracer_confirm(tracer, ray, hit.room)) {
        return;
    }
    run_at_depth(survey, camera, 0);
    const bool is_reachable = !is_too_deep(survey, hit.object);
    run_at_depth(survey, camera, survey->needed);
    while (is_reachable && is_too_deep(survey, hit.object)) {
        survey->witness = (Witness){camera->eye, look, hit.object};
        run_at_depth(survey, camera, ++survey->needed);
    }
}

// Rays are only spent on what the openings may show and the depth leaves out, and are aimed at the way in to it.
static void survey_from(DepthSurvey *survey, CookVec3 eye) {
    Surveyor *surveyor = survey->surveyor;
    const CookWorld *world = &surveyor->site->world;
    const CookCamera camera = cook_camera(world, eye, eye);
    const CookVisible *visible = cook_query_run(survey->by_doors, &camera);
    run_at_depth(survey, &camera, survey->needed);
    for (uint32_t i = 0, aimed_at = COOK_NONE; i < visible->object_count; i++) {
        const CookObject *object = &world->objects[visible->objects[i]];
        if (!is_too_deep(survey, visible->objects[i])) {
            continue;
        }
        try_look(survey, &camera, surveyor_point(surveyor, object->bounds.box));
        const CookRange doors = object->room == aimed_at ? (CookRange){0, 0} : world->rooms[object->room].doors;
        aimed_at = object->room;
        for (uint32_t door = doors.first; door < doors.first + doors.count; door++) {
            const CookRange openings = cook_openings_between(world, object->room, world->doors[door].to);
            for (uint32_t ray = 0; openings.count && ray < RAYS_AT_A_DOOR; ray++) {
                try_look(survey, &camera,
                         surveyor_point(surveyor, world->openings[openings.first + ray % openings.count].box));
            }
        }
    }
}

static void check_depth(Build *build, uint32_t depth) {
    Arena *arena = arena_create(build->arena);
    const Site site = site_of(build);
    Surveyor surveyor = surveyor_create(&site, surveyor_share_of_eyes(&site, 4096), arena);
    DepthSurvey survey = {&surveyor, surveyor_query(&surveyor), surveyor_query(&surveyor), .needed = depth};
    cook_query_set_cull(survey.by_doors, COOK_CULL_DOORS);
    cook_query_set_cull(survey.by_depth, COOK_CULL_DEPTH);
    for (uint32_t room = 0; room < site.world.room_count; room++) {
        const Eyes eyes = surveyor_eyes(&surveyor, room);
        for (uint32_t i = 0; i < eyes.count; i++) {
            survey_from(&survey, eyes.items[i]);
        }
    }
    if (survey.needed > depth) {
        const Witness *witness = &survey.witness;
        const CookObject *seen = &site.world.objects[witness->object];
        const WorldRoom *rooms = build->world.rooms.items;
        report(
            build->diagnostics, CODE_DEPTH_TOO_SMALL, (Place){build->world.path, build->world.line}, "depth",
            "depth %u is too small, and the level needs at least depth %u: room \"%s\" sees \"%s\" of room \"%s\". "
            "Views are sampled, so others may need more; raise the depth, or remove it to cull through the doorways. "
            "To see the hole: %s",
            depth, survey.needed, rooms[cook_room_at(&site.world, witness->eye)].id,
            cook_string(&site.world, seen->name), rooms[seen->room].id,
            surveyor_command(&surveyor, witness->eye, witness->look, text_format(arena, " --depth %u", depth)));
    }
    arena_destroy(arena);
}

void sight_survey(Build *build, const Pak *pak) {
    (void)pak;
    const Settings *settings = build->settings;
    const uint32_t depth = settings->depth ? settings->depth : build->world.depth;
    if (settings->effort == EFFORT_CHECK && depth && depth < build->world.rooms.count) {
        check_depth(build, depth);
    }
    if (settings->effort != EFFORT_SUMMARY && settings->budgets && settings->budgets->view_triangles != NO_BUDGET) {
        const WorstView worst = worst_view_find(build);
        if (worst.found) {
            budgets_check_view(build, worst.triangles, worst.command);
        }
    }
}
