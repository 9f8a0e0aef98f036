#include "sight/worst_view.h"

#include "base/angle.h"
#include "sight/surveyor.h"

static void look_round(WorstView *worst, const Surveyor *surveyor, CookQuery *query, CookVec3 eye, uint32_t turns) {
    const Site *site = surveyor->site;
    for (uint32_t turn = 0; turn < turns; turn++) {
        const SineCosine heading = sine_cosine_of_quarter_turns(4.0 * turn / turns);
        const CookVec3 along =
            axes_from_source(site->build->settings->axes, (CookVec3){(float)heading.cosine, (float)heading.sine, 0});
        const CookVec3 look = surveyor_rounded(surveyor, vec3_add(eye, vec3_scale(along, site->room_size / 4)));
        const CookCamera camera = cook_camera(&site->world, eye, look);
        const CookVisible *visible = cook_query_run(query, &camera);
        if (!worst->found || visible->triangle_count > worst->triangles) {
            *worst = (WorstView){
                true, eye, look, COOK_NONE, visible->triangle_count, visible->object_count, visible->room_count, NULL};
        }
    }
}

WorstView worst_view_find(Build *build) {
    Arena *arena = arena_create(build->arena);
    const Site site = site_of(build);
    Surveyor surveyor = surveyor_create(&site, 1024, arena);
    CookQuery *query = surveyor_query(&surveyor);
    const uint32_t depth = build->settings->depth;
    if (depth) {
        cook_query_set_cull(query, COOK_CULL_DEPTH);
        cook_query_set_depth(query, depth);
    }
    WorstView worst = {0};
    for (uint32_t room = 0; room < site.world.room_count; room++) {
        const Eyes eyes = surveyor_eyes(&surveyor, room);
        for (uint32_t i = 0; i < eyes.count; i++) {
            look_round(&worst, &surveyor, query, eyes.items[i], 8);
        }
    }
    if (worst.found) {
        look_round(&worst, &surveyor, query, worst.eye, 72);
        worst.room = cook_room_at(&site.world, worst.eye);
        const char *options = depth ? text_format(arena, " --depth %u", depth) : "";
        worst.command = text_copy(build->arena, surveyor_command(&surveyor, worst.eye, worst.look, options));
    }
    arena_destroy(arena);
    return worst;
}
