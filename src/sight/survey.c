#include "sight/survey.h"

#include "check/budgets.h"
#include "runtime/query.h"
#include "sight/surveyor.h"
#include "sight/worst_view.h"

enum {
    EYES = 4096,
    RAYS_AT_A_DOOR = 12,
    MOST_RAYS_FROM_AN_EYE = 128,
};

typedef struct DepthSurvey {
    Surveyor *surveyor;
    CookQuery *by_doors, *by_depth;
    uint32_t needed; // the most that any view so far has needed
    Witness witness;
    LIST(CookBox) targets;
} DepthSurvey;

static bool is_too_deep(const DepthSurvey *survey, uint32_t object) {
    return object != COOK_NONE && cook_query_verdict(survey->by_depth, object) == COOK_ROOM_TOO_DEEP;
}

static void run_at_depth(const DepthSurvey *survey, const CookCamera *camera, uint32_t depth) {
    cook_query_set_depth(survey->by_depth, depth);
    cook_query_run(survey->by_depth, camera);
}

// Goes deeper until the object is drawn. Returns false when no doors lead to it, which is another finding.
static bool deepen(DepthSurvey *survey, const CookCamera *camera, Witness witness) {
    uint32_t depth = survey->needed;
    for (uint32_t reached = 0; is_too_deep(survey, witness.object); run_at_depth(survey, camera, ++depth)) {
        if (survey->by_depth->reached.count == reached) {
            return false;
        }
        reached = survey->by_depth->reached.count;
    }
    survey->needed = depth;
    survey->witness = witness;
    return true;
}

// Rays are only spent on what the openings may show and the depth leaves out, and mostly on the ways in to it.
static void find_targets(DepthSurvey *survey, const CookVisible *visible) {
    const CookWorld *world = &survey->surveyor->site->world;
    Arena *arena = survey->surveyor->arena;
    survey->targets.count = 0;
    for (uint32_t i = 0, last_room = COOK_NONE; i < visible->object_count; i++) {
        const CookObject *object = &world->objects[visible->objects[i]];
        if (survey->by_depth->reached.holds[object->room]) {
            continue;
        }
        LIST_PUSH(arena, &survey->targets, object->bounds.box);
        const CookRange doors = object->room == last_room ? (CookRange){0, 0} : world->rooms[object->room].doors;
        last_room = object->room;
        for (uint32_t door = doors.first; door < doors.first + doors.count; door++) {
            const CookRange openings = cook_openings_between(world, object->room, world->doors[door].to);
            for (uint32_t ray = 0; openings.count && ray < RAYS_AT_A_DOOR; ray++) {
                LIST_PUSH(arena, &survey->targets, world->openings[openings.first + ray % openings.count].box);
            }
        }
    }
}

static void survey_from(DepthSurvey *survey, CookVec3 eye) {
    Surveyor *surveyor = survey->surveyor;
    const CookCamera camera = cook_camera(&surveyor->site->world, eye, eye);
    run_at_depth(survey, &camera, survey->needed);
    find_targets(survey, cook_query_run(survey->by_doors, &camera));
    const uint32_t count = min_u32(survey->targets.count, MOST_RAYS_FROM_AN_EYE);
    for (uint32_t i = 0; i < count; i++) {
        const CookVec3 look =
            surveyor_point(surveyor, survey->targets.items[(uint64_t)i * survey->targets.count / count]);
        const Ray ray = ray_towards(eye, look);
        const Hit hit = tracer_shoot(&surveyor->tracer, ray, COOK_NONE);
        if (is_too_deep(survey, hit.object) && tracer_confirm(&surveyor->tracer, ray, hit.room) &&
            !deepen(survey, &camera, (Witness){eye, look, hit.object})) {
            run_at_depth(survey, &camera, survey->needed);
        }
    }
}

static void check_depth(Build *build, uint32_t depth) {
    Arena *arena = arena_create(build->arena);
    const Site site = site_of(build);
    Surveyor surveyor = surveyor_create(&site, EYES, arena);
    DepthSurvey survey = {&surveyor, site_query(&site, arena), site_query(&site, arena), .needed = depth};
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

void sight_survey(Build *build) {
    const Settings *settings = build->settings;
    const uint32_t depth = settings->depth ? settings->depth : build->world.depth;
    if (settings->effort == EFFORT_CHECK && !diagnostics_fatal(build->diagnostics) && depth &&
        depth < build->world.rooms.count) {
        check_depth(build, depth);
    }
    if (settings->effort != EFFORT_SUMMARY && settings->budgets && settings->budgets->view_triangles != NO_BUDGET) {
        const WorstView worst = worst_view_find(build);
        budgets_check_worst_view(build, &worst);
    }
}
