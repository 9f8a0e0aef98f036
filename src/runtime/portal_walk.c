// Culling through openings. Each zone gathers a window that holds every ray that can reach it, and passes it on
// through its portals until no window grows.
#include "runtime/places.h"
#include "runtime/query.h"

static float window_area(Window window) {
    return (window.right - window.left) * (window.top - window.bottom);
}

// Joins the window to the leak that it enlarges the least, or keeps it apart while that would waste space.
static void add_leak(CookQuery *query, Window window) {
    uint32_t best = 0;
    float least_waste = FLT_MAX;
    for (uint32_t i = 0; i < query->leak_count; i++) {
        Window both = query->leaks[i];
        cook_window_join(&both, window);
        const float waste = window_area(both) - window_area(query->leaks[i]) - window_area(window);
        if (waste < least_waste) {
            least_waste = waste;
            best = i;
        }
    }
    if (least_waste > 0 && query->leak_count < MAX_LEAKS) {
        query->leaks[query->leak_count++] = window;
    } else {
        cook_window_join(&query->leaks[best], window);
    }
}

static void enter(CookQuery *query, uint32_t zone, Window window) {
    if (zone == COOK_ZONE_OUTSIDE) {
        add_leak(query, window);
    } else if (index_set_add(&query->zones, zone)) {
        query->windows[zone] = window;
        index_set_add(&query->queued, zone);
    } else if (cook_window_join(&query->windows[zone], window)) {
        index_set_add(&query->queued, zone);
    }
}

static bool is_open(const CookQuery *query, const CookPortal *portal) {
    return portal->opening == COOK_NONE || !query->shut_openings[portal->opening];
}

static bool is_before(const Lens *lens, const CookPortal *portal) {
    return vec3_dot(portal->normal, lens->eye) - reach_along(lens->spread, portal->normal) <= portal->distance;
}

static void spread_windows(CookQuery *query, const Lens *lens) {
    const CookWorld *world = query->world;
    IndexSet *queued = &query->queued;
    while (queued->count) {
        // The nearest first, so that most zones have their whole window before they pass it on.
        uint32_t nearest = queued->count - 1;
        for (uint32_t i = queued->count > 32 ? queued->count - 32 : 0; i < queued->count; i++) {
            if (query->windows[queued->members[i]].nearest < query->windows[queued->members[nearest]].nearest) {
                nearest = i;
            }
        }
        const uint32_t zone = queued->members[nearest];
        queued->members[nearest] = queued->members[--queued->count];
        queued->holds[zone] = false;

        const Pyramid pyramid = cook_pyramid(lens, query->windows[zone]);
        const CookRange portals = world->zones[zone].portals;
        for (uint32_t i = 0; i < portals.count; i++) {
            const CookPortal *portal = &world->portals[portals.first + i];
            Window window = query->windows[zone];
            // Most portals lead back to a zone that has all of this window already.
            const bool can_add = !query->zones.holds[portal->to] || !window_holds(&query->windows[portal->to], &window);
            if (can_add && is_open(query, portal) && is_before(lens, portal) &&
                cook_pyramid_shows_box(&pyramid, lens, portal->box) &&
                cook_window_through(&window, lens, portal->box)) {
                enter(query, portal->to, window);
            }
        }
    }
}

static void draw_zone(CookQuery *query, const Lens *lens, uint32_t index) {
    const CookWorld *world = query->world;
    const CookZone *zone = &world->zones[index];
    const Pyramid pyramid = cook_pyramid(lens, query->windows[index]);
    if (zone->room != COOK_NONE) {
        index_set_add(&query->reached, zone->room);
    }
    for (uint32_t i = 0; i < zone->contents.count; i++) {
        const CookContent *content = &world->contents[zone->contents.first + i];
        if (!query->objects.holds[content->object] && cook_pyramid_shows_box(&pyramid, lens, content->box)) {
            const CookVolume volume = cook_object_volume(world, query->pose, content->object);
            if (cook_pyramid_shows(&pyramid, lens, &volume)) {
                query_draw_object(query, content->object);
            }
        }
    }
}

// The zones do not list an object where the game has moved it, so it is looked up.
static void draw_if_moved(CookQuery *query, const Lens *lens, uint32_t object) {
    const CookWorld *world = query->world;
    const CookVolume volume = cook_object_volume(world, query->pose, object);
    const CookBox cooked = world->objects[object].volume.box;
    if (vec3_equal(volume.box.min, cooked.min) && vec3_equal(volume.box.max, cooked.max)) {
        return;
    }
    ZoneSearch search = cook_search_zones(world, volume, lens->spread.x, query->stack);
    for (uint32_t zone; !query->objects.holds[object] && (zone = cook_zone_search_next(&search)) != COOK_NONE;) {
        if (query->zones.holds[zone]) {
            const Pyramid pyramid = cook_pyramid(lens, query->windows[zone]);
            if (cook_pyramid_shows(&pyramid, lens, &volume)) {
                query_draw_object(query, object);
            }
        }
    }
}

static void draw_through_cracks(CookQuery *query, const Lens *lens, uint32_t zone, Window window) {
    const CookRange all = {0, query->world->crack_count};
    const CookRange cracks = SORTED_RANGE(CookCrack, query->world->cracks, all, zone, zone);
    for (uint32_t i = cracks.first;
         i < cracks.first + cracks.count && query->objects.count < query->world->object_count; i++) {
        Pyramid fan;
        if (cook_pyramid_through_crack(&fan, lens, window, &query->world->cracks[i])) {
            cook_query_draw_level(query, lens, &fan);
        }
    }
}

static void forget_windows(CookQuery *query) {
    index_set_clear(&query->zones);
    query->leak_count = 0;
}

// Those that windows have spread to.
static void draw_zones(CookQuery *query, const Lens *lens) {
    for (uint32_t i = 0; i < query->zones.count; i++) {
        draw_zone(query, lens, query->zones.members[i]);
    }
    for (uint32_t i = 0; i < query->leak_count; i++) {
        const Pyramid pyramid = cook_pyramid(lens, query->leaks[i]);
        cook_query_draw_level(query, lens, &pyramid);
    }
    uint32_t count;
    const uint32_t *steered = cook_pose_steered_rooms(query->pose, &count);
    for (uint32_t i = 0; i < count; i++) {
        const CookRange objects = query->world->rooms[steered[i]].objects;
        for (uint32_t object = objects.first; object < objects.first + objects.count; object++) {
            draw_if_moved(query, lens, object);
        }
    }
}

void cook_walk_from_eye(CookQuery *query, const Lens *lens, float reach) {
    ZoneSearch search = cook_search_zones(query->world, volume_around(lens->eye, reach), 0, query->stack);
    if (query->lens_count == 1) {
        // Rays start on the near plane, and what that cuts through is no longer in their way.
        const CameraFrame *frame = &lens->frame;
        const float rounding = 2 * lens->spread.x;
        search.box = (CookMatrix){
            vec3_scale(frame->right, lens->near_plane * frame->half_width + rounding),
            vec3_scale(frame->up, lens->near_plane * frame->half_height + rounding),
            vec3_scale(frame->forward, rounding),
            vec3_add(lens->eye, vec3_scale(frame->forward, lens->near_plane)),
        };
    }
    for (uint32_t zone; (zone = cook_zone_search_next(&search)) != COOK_NONE;) {
        enter(query, zone, cook_window_whole(lens));
    }
    spread_windows(query, lens);
    draw_zones(query, lens);
    // Last, as each crack tries every object that is not yet drawn.
    for (uint32_t i = 0; i < query->zones.count; i++) {
        const uint32_t zone = query->zones.members[i];
        draw_through_cracks(query, lens, zone, query->windows[zone]);
    }
    draw_through_cracks(query, lens, COOK_ZONE_OUTSIDE, cook_window_whole(lens));
    forget_windows(query);
}

// Goes through the open portals that lead out of the sources.
typedef struct ExitSearch {
    const CookQuery *query;
    uint32_t next_source;
    CookRange portals; // that are left of the last source
} ExitSearch;

static const CookPortal *next_exit(ExitSearch *search) {
    const CookQuery *query = search->query;
    while (search->portals.count || search->next_source < query->sources.count) {
        if (search->portals.count == 0) {
            search->portals = query->world->zones[query->sources.members[search->next_source++]].portals;
            continue;
        }
        const CookPortal *portal = &query->world->portals[search->portals.first++];
        search->portals.count--;
        if (!query->sources.holds[portal->to] && is_open(query, portal)) {
            return portal;
        }
    }
    return NULL;
}

// The exits of one opening are walked together, as are those of none that lead to one room. One box around them is
// nearly as tight as each alone, and a real room has hundreds.
static uint64_t group_of_exit(const CookWorld *world, const CookPortal *exit) {
    return exit->opening != COOK_NONE ? exit->opening : (uint64_t)1 << 32 | world->zones[exit->to].room;
}

#define NO_GROUP UINT64_MAX

// The first group from `least` on, with the box around its exits.
static uint64_t find_group(const CookQuery *query, uint64_t least, CookBox *box) {
    uint64_t first = NO_GROUP;
    ExitSearch search = {.query = query};
    for (const CookPortal *exit; (exit = next_exit(&search)) != NULL;) {
        const uint64_t group = group_of_exit(query->world, exit);
        if (group >= least && group <= first) {
            *box = group == first ? box_union(*box, exit->box) : exit->box;
            first = group;
        }
    }
    return first;
}

// Whatever is seen through a portal is seen from some point of it. So the box is the eye, and the windows hold the
// directions of the lines that join it to each later portal.
static void walk_from_group(CookQuery *query, uint64_t group, CookBox box, float rounding) {
    cook_query_look_around(query, box_middle(box), box_half(box_grown(box, 4 * rounding)), rounding, FLT_MAX);
    for (const Lens *lens = query->lenses; lens < query->lenses + query->lens_count; lens++) {
        const CookVec3 sideways = vec3_add(lens->frame.right, lens->frame.up);
        ExitSearch search = {.query = query};
        for (const CookPortal *exit; (exit = next_exit(&search)) != NULL;) {
            if (group_of_exit(query->world, exit) == group &&
                vec3_dot(exit->normal, lens->frame.forward) + reach_along(sideways, exit->normal) >= 0) {
                enter(query, exit->to, cook_window_whole(lens));
            }
        }
        spread_windows(query, lens);
        draw_zones(query, lens);
        forget_windows(query);
    }
}

// The air of a room, and whatever other air is in its box: cook_room_at may give that to the room too.
static void find_sources(CookQuery *query, uint32_t room, float rounding) {
    const CookWorld *world = query->world;
    const CookVolume volume = volume_of_box(world->rooms[room].volume.box);
    ZoneSearch search = cook_search_zones(world, volume, -4 * rounding, query->stack);
    index_set_clear(&query->sources);
    for (uint32_t zone; (zone = cook_zone_search_next(&search)) != COOK_NONE;) {
        if (world->zones[zone].room != COOK_NONE) {
            index_set_add(&query->sources, zone);
        }
    }
}

void cook_walk_from_room(CookQuery *query, uint32_t room) {
    const CookWorld *world = query->world;
    const float rounding = box_rounding(world->room_nodes->box);
    find_sources(query, room, rounding);
    index_set_add(&query->rooms, room);
    for (uint32_t object = 0; query->sources.count == 0 && object < world->object_count; object++) {
        query_draw_object(query, object);
    }
    for (uint32_t i = 0; i < query->sources.count; i++) {
        const CookZone *zone = &world->zones[query->sources.members[i]];
        for (uint32_t k = 0; k < zone->contents.count; k++) {
            query_draw_object(query, world->contents[zone->contents.first + k].object);
        }
    }
    CookBox box = box_empty();
    for (uint64_t group = 0;
         query->objects.count < world->object_count && (group = find_group(query, group, &box)) != NO_GROUP; group++) {
        walk_from_group(query, group, box, rounding);
    }
}
