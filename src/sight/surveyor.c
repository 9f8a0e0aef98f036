#include "sight/surveyor.h"

#include <string.h>

enum {
    FEWEST_EYES = 8,
    MOST_EYES = 64,
    TRIES_FOR_AN_EYE = 12,
};

// The eyes of one room, as far as they have been wanted.
typedef struct EyeSearch {
    Eyes found;
    uint32_t tries, most_tries;
    uint64_t random;
    LIST(CookBox) thresholds; // the parts of the room near its openings
} EyeSearch;

Surveyor surveyor_create(const Site *site, uint32_t eye_count, Arena *arena) {
    return (Surveyor){
        .site = site,
        .arena = arena,
        .tracer = tracer_create(site, arena),
        .random = 1,
        .eyes_in_room = min_u32(max_u32(eye_count / site->world.room_count, FEWEST_EYES), MOST_EYES),
        .has_air = site_rooms_with_air(site, arena),
        .searches = ARENA_ZEROED(arena, EyeSearch, site->world.room_count),
    };
}

Surveyor surveyor_for_job(const Surveyor *surveyor, uint32_t job, Arena *arena) {
    Surveyor own = *surveyor;
    own.arena = arena;
    own.tracer.effort_left /= 4;
    own.random += job;
    own.searches = ARENA_ZEROED(arena, EyeSearch, surveyor->site->world.room_count);
    return own;
}

// From 0 to 1, by Knuth's 64-bit congruential generator.
static float next_share(uint64_t *random) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (float)(*random >> 40) / 16777216.0F;
}

static CookVec3 point_in(uint64_t *random, CookBox box) {
    CookVec3 offset = box_size(box);
    offset.x *= next_share(random);
    offset.y *= next_share(random);
    offset.z *= next_share(random);
    return vec3_add(box.min, offset);
}

CookVec3 surveyor_rounded(const Surveyor *surveyor, CookVec3 point) {
    double step = 1e12;
    while (step * 500 > surveyor->site->room_size) {
        step /= 10;
    }
    return (CookVec3){(float)(floor(point.x / step + 0.5) * step), (float)(floor(point.y / step + 0.5) * step),
                      (float)(floor(point.z / step + 0.5) * step)};
}

CookVec3 surveyor_point(Surveyor *surveyor, CookBox box) {
    return surveyor_rounded(surveyor, point_in(&surveyor->random, box));
}

uint32_t surveyor_air_at(const Surveyor *surveyor, CookVec3 point) {
    const CookWorld *world = &surveyor->site->world;
    const uint32_t air = world->zones[cook_zone_at(world, point)].room;
    const uint32_t room = air == COOK_NONE ? cook_room_at(world, point) : COOK_NONE;
    return room != COOK_NONE && !surveyor->has_air[room] ? room : air;
}

static bool is_in_furniture(const Surveyor *surveyor, CookVec3 point) {
    BoxSearch search = box_tree_search(surveyor->tracer.objects, (CookBox){point, point});
    bool is_inside = false;
    for (uint32_t object; !is_inside && (object = box_search_next(&search)) != COOK_NONE;) {
        is_inside = site_share(surveyor->site, object) < SITE_LARGE_SHARE;
    }
    return is_inside;
}

// Drops from a point to the room's floor, and stands there if there is space.
static bool stand(Surveyor *surveyor, uint32_t room, CookVec3 point, CookVec3 *eye) {
    const Site *site = surveyor->site;
    const float size = site_size_at(site, room);
    const Ray down = {point, vec3_scale(site->up, -1), FLT_MAX};
    const Hit floor = tracer_shoot(&surveyor->tracer, down, COOK_NONE);
    if (floor.room != room || !site_is_floor(site, floor.normal) || site_share(site, floor.object) < SITE_SMALL_SHARE) {
        return false;
    }
    const CookVec3 feet = ray_point(down, floor.t);
    const float tallest = min_float(size / 8, site_room_top(site, room) - vec3_dot(feet, site->up));
    const Ray up = {vec3_add(feet, vec3_scale(site->up, 4 * site->tolerance)), site->up, tallest};
    const float headroom = tracer_shoot(&surveyor->tracer, up, COOK_NONE).t;
    *eye = surveyor_rounded(surveyor, ray_point(up, headroom * 0.7F));
    bool is_clear =
        headroom > size / 64 && cook_room_at(&site->world, *eye) == room && !is_in_furniture(surveyor, *eye);
    for (unsigned corner = 0; corner < 8 && is_clear; corner++) {
        const CookVec3 beside = box_corner(volume_around(*eye, size / 200).box, corner);
        is_clear = surveyor_air_at(surveyor, beside) != COOK_NONE;
    }
    return is_clear;
}

static EyeSearch start_search(const Surveyor *surveyor, uint32_t room) {
    const Site *site = surveyor->site;
    const bool can_stand = site->is_measurable && !site_is_in_a_pile(site, room);
    EyeSearch search = {.found = {ARENA_ARRAY(surveyor->arena, CookVec3, surveyor->eyes_in_room), 0},
                        .most_tries = can_stand ? TRIES_FOR_AN_EYE * surveyor->eyes_in_room : 0,
                        .random = 1};
    const CookWorld *world = &site->world;
    const CookBox whole = world->rooms[room].bounds.box;
    BoxSearch neighbours = search_rooms(world, box_grown(whole, site->room_size / 4));
    for (uint32_t other; can_stand && (other = box_search_next(&neighbours)) != COOK_NONE;) {
        const CookRange openings = cook_openings_between(world, room, other);
        for (uint32_t i = openings.first; i < openings.first + openings.count; i++) {
            const CookBox near = box_intersection(whole, box_grown(world->openings[i].box, site->room_size / 8));
            LIST_PUSH(surveyor->arena, &search.thresholds, box_is_empty(near) ? whole : near);
        }
    }
    return search;
}

Eyes surveyor_first_eyes(Surveyor *surveyor, uint32_t room, uint32_t wanted) {
    EyeSearch *search = &surveyor->searches[room];
    Eyes *found = &search->found;
    if (!found->items) {
        *search = start_search(surveyor, room);
    }
    for (; search->tries < search->most_tries && found->count < min_u32(wanted, surveyor->eyes_in_room);
         search->tries++) {
        const CookBox box = search->thresholds.count && search->tries % 2
                                ? search->thresholds.items[search->tries / 2 % search->thresholds.count]
                                : surveyor->site->world.rooms[room].bounds.box;
        found->count += stand(surveyor, room, point_in(&search->random, box), &found->items[found->count]);
    }
    return (Eyes){found->items, min_u32(found->count, wanted)};
}

Eyes surveyor_eyes(Surveyor *surveyor, uint32_t room) {
    return surveyor_first_eyes(surveyor, room, surveyor->eyes_in_room);
}

static const char *point_text(Arena *arena, CookVec3 point) {
    return text_format(arena, "%s,%s,%s", text_float(arena, point.x), text_float(arena, point.y),
                       text_float(arena, point.z));
}

static const char *shell_word(Arena *arena, const char *text) {
    if (!strpbrk(text, " \t\n\"'\\$`&;|<>()[]{}*?!#~")) {
        return text;
    }
    return text_format(arena, "'%s'", text_join(arena, text_split(arena, text, "'"), "'\\''"));
}

const char *surveyor_command(const Surveyor *surveyor, CookVec3 eye, CookVec3 look, const char *options) {
    static const char *const axes[] = {
        [COOK_AXES_SOURCE] = "", [COOK_AXES_D3D] = " --axes d3d", [COOK_AXES_GL] = " --axes gl"};
    const Build *build = surveyor->site->build;
    Arena *arena = surveyor->arena;
    return text_format(arena, "cook --preview %s -o view.png%s --eye %s --look %s%s",
                       shell_word(arena, build->world.path), axes[build->settings->axes], point_text(arena, eye),
                       point_text(arena, look), options);
}
