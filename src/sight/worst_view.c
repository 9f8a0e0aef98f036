#include "sight/worst_view.h"

#include "base/angle.h"
#include "sight/surveyor.h"

enum {
    EYES = 1024,
    JOBS = 16,
};

typedef struct Search {
    const Surveyor *surveyor;
    LIST(CookVec3) eyes;
    WorstView worst[JOBS]; // of each job's share of them
} Search;

typedef struct Looker {
    const Surveyor *surveyor;
    CookQuery *query;
    CookQuery *bound; // culls by the frustum alone, or is NULL
} Looker;

static Looker looker_of(const Surveyor *surveyor, Arena *arena) {
    const Site *site = surveyor->site;
    Looker looker = {surveyor, site_query(site, arena), NULL};
    if (site->build->settings->depth) {
        cook_query_set_cull(looker.query, COOK_CULL_DEPTH);
        cook_query_set_depth(looker.query, site->build->settings->depth);
    } else if (site->world.portal_count / 4 > site->world.object_count) {
        // Here the portals cost far more than the frustum, which may show that a view cannot be the worst.
        looker.bound = site_query(site, arena);
        cook_query_set_cull(looker.bound, COOK_CULL_FRUSTUM);
    }
    return looker;
}

// Of equals, the first stays.
static void keep_worse(WorstView *worst, WorstView view) {
    if (view.found && (!worst->found || view.triangles > worst->triangles)) {
        *worst = view;
    }
}

static void look_round(WorstView *worst, const Looker *looker, CookVec3 eye, uint32_t turns) {
    const Surveyor *surveyor = looker->surveyor;
    const Site *site = surveyor->site;
    for (uint32_t turn = 0; turn < turns; turn++) {
        const SineCosine heading = sine_cosine_of_quarter_turns(4.0 * turn / turns);
        const CookVec3 along =
            axes_from_source(site->build->settings->axes, (CookVec3){(float)heading.cosine, (float)heading.sine, 0});
        const CookVec3 look = surveyor_rounded(surveyor, vec3_add(eye, vec3_scale(along, site->room_size / 4)));
        const CookCamera camera = cook_camera(&site->world, eye, look);
        if (looker->bound && cook_query_run(looker->bound, &camera)->triangle_count < worst->triangles) {
            continue;
        }
        const CookVisible *visible = cook_query_run(looker->query, &camera);
        keep_worse(worst, (WorstView){true, eye, look, COOK_NONE, visible->triangle_count, visible->object_count,
                                      visible->room_count, NULL});
    }
}

static void search_share(void *context, size_t share, Worker *worker) {
    Search *search = context;
    const Looker looker = looker_of(search->surveyor, worker->scratch);
    for (size_t i = share * search->eyes.count / JOBS; i < (share + 1) * search->eyes.count / JOBS; i++) {
        look_round(&search->worst[share], &looker, search->eyes.items[i], 8);
    }
}

static WorstView search_level(Build *build) {
    Arena *arena = arena_create(build->arena);
    const Site site = site_of(build);
    Surveyor surveyor = surveyor_create(&site, EYES, arena);
    Search search = {.surveyor = &surveyor};
    for (uint32_t room = 0; room < site.world.room_count; room++) {
        const Eyes eyes = surveyor_eyes(&surveyor, room);
        for (uint32_t i = 0; i < eyes.count; i++) {
            LIST_PUSH(arena, &search.eyes, eyes.items[i]);
        }
    }
    jobs_run(build->worker, JOBS, search_share, &search);
    WorstView worst = {0};
    for (size_t share = 0; share < JOBS; share++) {
        keep_worse(&worst, search.worst[share]);
    }
    if (worst.found) {
        const Looker looker = looker_of(&surveyor, arena);
        look_round(&worst, &looker, worst.eye, 72);
        worst.room = cook_room_at(&site.world, worst.eye);
        const uint32_t depth = build->settings->depth;
        const char *options = depth ? text_format(arena, " --depth %u", depth) : "";
        worst.command = text_copy(build->arena, surveyor_command(&surveyor, worst.eye, worst.look, options));
    }
    arena_destroy(arena);
    return worst;
}

WorstView worst_view_find(Build *build) {
    if (!build->worst_view) {
        const WorstView worst = search_level(build);
        build->worst_view = arena_copy(build->arena, &worst, 1, sizeof worst);
    }
    return *build->worst_view;
}
