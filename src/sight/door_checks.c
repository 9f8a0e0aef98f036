#include "sight/door_checks.h"

#include "sight/openings.h"

enum {
    RAYS_FROM_AN_EYE = 12,
    CROSSINGS = 256,
    PAIRED_EYES = 20,
    MOST_SUSPECTS = 32,
    STEPS_ALONG_A_RAY = 32,
    JOBS = 16, // whatever the number of threads, as each has its own seeds
};

static const char *room_id(const Surveyor *surveyor, uint32_t room) {
    return surveyor->site->build->world.rooms.items[room].id;
}

static const char *object_name(const Surveyor *surveyor, uint32_t object) {
    return cook_string(&surveyor->site->world, surveyor->site->world.objects[object].name);
}

static const char *subject_of(const Surveyor *surveyor, uint32_t from, uint32_t to) {
    return text_format(surveyor->arena, "%s -> %s", room_id(surveyor, from), room_id(surveyor, to));
}

static bool meets_stated_opening(const CookWorld *world, const CookOpening *opening, Ray ray) {
    const CookRange range = cook_openings_between(world, opening->rooms[0], opening->rooms[1]);
    bool meets = false;
    for (const CookOpening *other = world->openings + range.first; other < world->openings + range.first + range.count;
         other++) {
        meets |= (other->flags & COOK_OPENING_STATED) && ray_meets_box(ray, other->box);
    }
    return meets;
}

// The eye of a room for its Nth ray. They take turns; returns false when each has had its share.
static bool eye_for_ray(Surveyor *surveyor, uint32_t room, uint32_t ray, CookVec3 *eye) {
    const Eyes eyes = surveyor_first_eyes(surveyor, room, ray + 1);
    if (ray >= eyes.count * RAYS_FROM_AN_EYE) {
        return false;
    }
    *eye = eyes.items[ray % eyes.count];
    return true;
}

static bool look_through(Surveyor *surveyor, const CookOpening *opening, Witness *witness) {
    const CookWorld *world = &surveyor->site->world;
    const float least_depth = opening_gap(surveyor->site, opening->rooms) / 8;
    for (int side = 0; side < 2; side++) {
        const uint32_t beyond = opening->rooms[!side];
        for (uint32_t i = 0; eye_for_ray(surveyor, opening->rooms[side], i, &witness->eye); i++) {
            witness->look = surveyor_point(surveyor, opening->box);
            const Ray ray = ray_towards(witness->eye, witness->look);
            const Hit hit = tracer_shoot_at_room(&surveyor->tracer, ray, beyond);
            // What only pokes through a wall, or is the wall, stands in this room's air and shows no way through.
            if (hit.room == beyond && (hit.t - 1) * vec3_length(ray.along) > least_depth &&
                surveyor_air_at(surveyor, ray_point(ray, hit.t * 0.999F)) == beyond &&
                !meets_stated_opening(world, opening, ray) && tracer_confirm(&surveyor->tracer, ray, beyond)) {
                witness->object = hit.object;
                return true;
            }
        }
    }
    return false;
}

bool door_witness(Surveyor *surveyor, CookRange openings, Witness *witness) {
    const CookOpening *first = surveyor->site->world.openings + openings.first;
    for (const CookOpening *opening = first; opening < first + openings.count; opening++) {
        if (!(opening->flags & COOK_OPENING_STATED) && look_through(surveyor, opening, witness)) {
            return true;
        }
    }
    return false;
}

// A wall whose image has alpha by mistake looks whole to its artist.
static const char *other_remedy(Surveyor *surveyor, Witness witness) {
    const CookWorld *world = &surveyor->site->world;
    Ray ray = ray_towards(witness.eye, witness.look);
    ray.limit = tracer_shoot(&surveyor->tracer, ray, COOK_NONE).t;
    const uint32_t pane = tracer_find_pane(&surveyor->tracer, ray);
    if (pane == COOK_NONE) {
        return "close the hole";
    }
    const uint32_t texture = world->materials[pane].maps[COOK_MAP_DIFFUSE].texture;
    const char *image = texture == COOK_NONE ? ""
                                             : text_format(surveyor->arena, " (its image is %s)",
                                                           cook_string(world, world->textures[texture].name));
    return text_format(surveyor->arena, "make the see-through material \"%s\" opaque%s",
                       cook_string(world, world->materials[pane].name), image);
}

static void check_missing(Surveyor *surveyor, CookRange openings, Diagnostics *diagnostics) {
    const Build *build = surveyor->site->build;
    const uint32_t *rooms = surveyor->site->world.openings[openings.first].rooms;
    Witness witness;
    if (door_witness(surveyor, openings, &witness)) {
        const uint32_t seen = surveyor->site->world.objects[witness.object].room;
        report(diagnostics, CODE_DOOR_MISSING, (Place){build->world.path, build->world.rooms.items[rooms[0]].line},
               subject_of(surveyor, rooms[0], rooms[1]),
               "room \"%s\" opens on room \"%s\" and sees its \"%s\", but no door joins them; add a door each way, or "
               "%s. To see it: %s",
               room_id(surveyor, rooms[rooms[0] == seen]), room_id(surveyor, seen),
               object_name(surveyor, witness.object), other_remedy(surveyor, witness),
               surveyor_command(surveyor, witness.eye, witness.look, " --cull doors"));
    }
}

static void check_stated_box(Surveyor *surveyor, const GraphDoor *door, CookRange openings, Diagnostics *diagnostics) {
    const Site *site = surveyor->site;
    Witness witness;
    if (!door_witness(surveyor, openings, &witness)) {
        return;
    }
    CookBox box = box_empty();
    for (uint32_t i = openings.first; i < openings.first + openings.count; i++) {
        const CookBox own = site->world.openings[i].box;
        box = box_with_point(box, axes_to_source(site->build->settings->axes, surveyor_rounded(surveyor, own.min)));
        box = box_with_point(box, axes_to_source(site->build->settings->axes, surveyor_rounded(surveyor, own.max)));
    }
    report(diagnostics, CODE_DOOR_BOX_TOO_SMALL, (Place){site->build->world.path, door->source->line},
           subject_of(surveyor, door->from, door->to),
           "the box of the door from \"%s\" to \"%s\" does not hold all of the opening: \"%s\" shows beside it; write "
           "min=\"%.7g %.7g %.7g\" max=\"%.7g %.7g %.7g\", or leave both out. To see it: %s",
           room_id(surveyor, door->from), room_id(surveyor, door->to), object_name(surveyor, witness.object), box.min.x,
           box.min.y, box.min.z, box.max.x, box.max.y, box.max.z,
           surveyor_command(surveyor, witness.eye, witness.look, " --cull doors"));
}

// An opening that was found is clear of the building, so only a prop that stands at it can stop it up.
static bool may_be_plugged(const Surveyor *surveyor, const Facet *const *structure, const CookOpening *opening) {
    if (opening->flags & COOK_OPENING_ROUGH) {
        return false;
    }
    bool is_near = opening->flags & COOK_OPENING_STATED;
    const float least_size = box_diagonal(opening->box) / 2;
    BoxSearch search = box_tree_search(surveyor->tracer.objects,
                                       box_grown(opening->box, opening_gap(surveyor->site, opening->rooms) / 4));
    for (uint32_t object; !is_near && (object = box_search_next(&search)) != COOK_NONE;) {
        is_near = !structure[object] && box_diagonal(surveyor->site->world.objects[object].bounds.box) > least_size;
    }
    return is_near;
}

// 1 for a step from the air of the opening's first room to that of its second, -1 for the reverse, and else 0.
static float crossing_of(const Surveyor *surveyor, const CookOpening *opening, CookVec3 middle, CookVec3 half) {
    const uint32_t from = surveyor_air_at(surveyor, vec3_sub(middle, half));
    const uint32_t to = surveyor_air_at(surveyor, vec3_add(middle, half));
    return (float)((from == opening->rooms[0] && to == opening->rooms[1]) -
                   (from == opening->rooms[1] && to == opening->rooms[0]));
}

// Whether nearly every short step straight across an opening hits something. Which way is across is found by trial.
static bool is_plugged(Surveyor *surveyor, const CookOpening *opening) {
    const float gap = opening_gap(surveyor->site, opening->rooms) / 2;
    CookVec3 across = {0, 0, 0};
    for (uint32_t i = 0; i < CROSSINGS; i++) {
        const CookVec3 half = surveyor_point(surveyor, volume_around((CookVec3){0, 0, 0}, gap).box);
        const CookVec3 middle = surveyor_point(surveyor, opening->box);
        across = vec3_add(across, vec3_scale(half, crossing_of(surveyor, opening, middle, half)));
    }
    across = vec3_scale(vec3_normalise(across), gap);
    uint32_t crossings = 0;
    uint32_t clear = 0;
    for (uint32_t i = 0; i < CROSSINGS && clear * 16 < CROSSINGS; i++) {
        const CookVec3 middle = surveyor_point(surveyor, opening->box);
        if (crossing_of(surveyor, opening, middle, across) > 0) {
            const Ray there = {vec3_sub(middle, across), vec3_scale(across, 2), 1};
            const Ray back = {vec3_add(middle, across), vec3_scale(across, -2), 1};
            crossings++;
            clear += tracer_shoot(&surveyor->tracer, there, COOK_NONE).object == COOK_NONE &&
                     tracer_shoot(&surveyor->tracer, back, COOK_NONE).object == COOK_NONE;
        }
    }
    return clear * 16 < crossings;
}

// Roofless rooms meet over their walls, which is no doorway.
static bool is_in_the_sky(const Site *site, const CookOpening *opening) {
    const float top = max_float(site_room_top(site, opening->rooms[0]), site_room_top(site, opening->rooms[1]));
    return vec3_dot(opening->box.min, site->up) > top - 2 * opening_margin(site, opening->rooms);
}

// The search for what stands between two rooms.
typedef struct Blame {
    uint32_t to;
    CookVec3 towards; // that room, of unit length
    Witness witness;
    float score; // lower is better
} Blame;

// Best is an object that alone hides the other room, and the smallest such: the door leaf, and not the wall around it.
// It should face away from that room, and be seen squarely.
static void try_blame(Surveyor *surveyor, Blame *blame, CookVec3 eye, CookVec3 look) {
    const Ray ray = ray_towards(eye, look);
    const Hit hit = tracer_shoot(&surveyor->tracer, ray, COOK_NONE);
    if (hit.object == COOK_NONE) {
        return;
    }
    const float score = site_share(surveyor->site, hit.object) + (float)(vec3_dot(hit.normal, blame->towards) > -0.3F) +
                        (1 + vec3_dot(hit.normal, vec3_normalise(ray.along))) / 64;
    if (score < blame->score) {
        const Hit behind = tracer_shoot(&surveyor->tracer, ray, hit.object);
        const bool is_alone = behind.room == blame->to && behind.t > hit.t &&
                              surveyor_air_at(surveyor, ray_point(ray, behind.t * 0.999F)) == blame->to;
        const float whole = score + (is_alone ? 0 : 3);
        if (whole < blame->score) {
            blame->witness = (Witness){eye, look, hit.object};
            blame->score = whole;
        }
    }
}

// Where an artist has cut one space into rooms, their surfaces mingle, and it is unclear whose air is whose.
static bool are_entwined(const Site *site, uint32_t from, uint32_t to) {
    const float margin = opening_margin(site, (uint32_t[2]){from, to});
    return box_overlaps(box_grown(site->world.rooms[from].bounds.box, -margin), site->world.rooms[to].bounds.box);
}

// Whether one room sees more of the other than a wall that they share.
static bool sees_into(Surveyor *surveyor, uint32_t from, uint32_t to, CookBox between) {
    CookVec3 eye;
    for (uint32_t i = 0; eye_for_ray(surveyor, from, i, &eye); i++) {
        const Ray ray = ray_towards(eye, surveyor_point(surveyor, between));
        const Hit hit = tracer_shoot_at_room(&surveyor->tracer, ray, to);
        if (hit.room == to && surveyor_air_at(surveyor, ray_point(ray, hit.t * 0.999F)) != from &&
            tracer_confirm(&surveyor->tracer, ray, to)) {
            return true;
        }
    }
    return false;
}

// Seeing by way of a third room is no door.
static bool is_way_between(Surveyor *surveyor, uint32_t from, uint32_t to, Ray ray) {
    if (!tracer_confirm(&surveyor->tracer, ray, COOK_NONE)) {
        return false;
    }
    bool is_direct = true;
    for (uint32_t step = 1; step < STEPS_ALONG_A_RAY && is_direct; step++) {
        const uint32_t room = surveyor_air_at(surveyor, ray_point(ray, (float)step / STEPS_ALONG_A_RAY));
        is_direct = room == from || room == to || room == COOK_NONE;
    }
    return is_direct || are_entwined(surveyor->site, from, to);
}

// Returns false when the rooms see each other after all, or nobody can stand in one.
static bool find_blocker(Surveyor *surveyor, uint32_t from, uint32_t to, Witness *witness) {
    const CookWorld *world = &surveyor->site->world;
    const Eyes eyes[2] = {surveyor_first_eyes(surveyor, from, PAIRED_EYES),
                          surveyor_first_eyes(surveyor, to, PAIRED_EYES)};
    if (eyes[0].count == 0 || eyes[1].count == 0) {
        return false;
    }
    const CookBox boxes[2] = {world->rooms[from].bounds.box, world->rooms[to].bounds.box};
    Blame blame = {to, vec3_normalise(vec3_sub(box_middle(boxes[1]), box_middle(boxes[0]))), .score = FLT_MAX};
    for (uint32_t i = 0; i < eyes[0].count * eyes[1].count; i++) {
        const CookVec3 eye = eyes[0].items[i / eyes[1].count];
        const CookVec3 other = eyes[1].items[i % eyes[1].count];
        if (is_way_between(surveyor, from, to, (Ray){eye, vec3_sub(other, eye), 1})) {
            return false;
        }
        if (i % 5 == 0) {
            try_blame(surveyor, &blame, eye, other);
        }
    }
    const float gap = opening_gap(surveyor->site, (uint32_t[2]){from, to}) / 2;
    const CookBox between = box_intersection(box_grown(boxes[0], gap), box_grown(boxes[1], gap));
    if (are_entwined(surveyor->site, from, to) &&
        (sees_into(surveyor, from, to, between) || sees_into(surveyor, to, from, between))) {
        return false;
    }
    BoxSearch search = box_tree_search(surveyor->tracer.objects, between);
    for (uint32_t object, suspects = 0; suspects < MOST_SUSPECTS && (object = box_search_next(&search)) != COOK_NONE;
         suspects++) {
        const CookVec3 middle = surveyor_rounded(surveyor, box_middle(world->objects[object].bounds.box));
        for (uint32_t i = 0; i < eyes[0].count; i++) {
            try_blame(surveyor, &blame, eyes[0].items[i], middle);
        }
    }
    *witness = blame.witness;
    return blame.score < FLT_MAX;
}

static void check_blocked(Surveyor *surveyor, const Facet *const *structure, const GraphDoor *door, CookRange openings,
                          Diagnostics *diagnostics) {
    const Site *site = surveyor->site;
    for (uint32_t i = openings.first; i < openings.first + openings.count; i++) {
        const CookOpening *opening = &site->world.openings[i];
        if (!is_in_the_sky(site, opening) &&
            !(may_be_plugged(surveyor, structure, opening) && is_plugged(surveyor, opening))) {
            return;
        }
    }
    Witness witness;
    if (find_blocker(surveyor, door->from, door->to, &witness)) {
        report(diagnostics, CODE_DOOR_BLOCKED, (Place){site->build->world.path, door->source->line},
               subject_of(surveyor, door->from, door->to),
               "there is a door from \"%s\" to \"%s\", but no way through: \"%s\" of room \"%s\" is in the way; delete "
               "the door, cut a doorway, or give that object bounds=\"dynamic\" if the game moves it. To see it: %s",
               room_id(surveyor, door->from), room_id(surveyor, door->to), object_name(surveyor, witness.object),
               room_id(surveyor, site->world.objects[witness.object].room),
               surveyor_command(surveyor, witness.eye, witness.look, ""));
    }
}

static void check_door(Surveyor *surveyor, const Facet *const *structure, const GraphDoor *door,
                       Diagnostics *diagnostics) {
    const CookWorld *world = &surveyor->site->world;
    const CookRange openings = cook_openings_between(world, door->from, door->to);
    const uint32_t back = cook_door_between(world, door->to, door->from);
    const bool is_first = door->from < door->to || back == COOK_NONE;
    if (is_first) {
        check_blocked(surveyor, structure, door, openings, diagnostics);
    }
    if (door->source->has_box && (is_first || !surveyor->site->build->graph.doors[back].source->has_box)) {
        check_stated_box(surveyor, door, openings, diagnostics);
    }
}

typedef struct Checks {
    const Surveyor *surveyor;
    const Facet *const *structure;
    Diagnostics found[JOBS];
} Checks;

// Takes a share of the openings and then the doors, as if they were one list.
static void check_share(void *context, size_t job, Worker *worker) {
    Checks *checks = context;
    Surveyor surveyor = surveyor_for_job(checks->surveyor, (uint32_t)job, worker->scratch);
    const CookWorld *world = &surveyor.site->world;
    const DoorGraph *graph = &surveyor.site->build->graph;
    const uint64_t count = (uint64_t)world->opening_count + graph->door_count;
    for (uint64_t i = job * count / JOBS; i < (job + 1) * count / JOBS; i++) {
        if (i >= world->opening_count) {
            check_door(&surveyor, checks->structure, &graph->doors[i - world->opening_count], &checks->found[job]);
        } else if (world->openings[i].flags & COOK_OPENING_SIGHT_ONLY) {
            const CookRange openings =
                cook_openings_between(world, world->openings[i].rooms[0], world->openings[i].rooms[1]);
            if (openings.first == i) {
                check_missing(&surveyor, openings, &checks->found[job]);
            }
        }
    }
}

void door_checks_run(const Site *site, const Facet *const *structure, Worker *worker, Arena *arena,
                     Diagnostics *diagnostics) {
    const Surveyor surveyor = surveyor_create(site, DOOR_CHECK_EYES, arena);
    Checks checks = {&surveyor, structure, .found = {{0}}};
    for (size_t job = 0; job < JOBS; job++) {
        checks.found[job].arena = arena;
    }
    jobs_run(worker, JOBS, check_share, &checks);
    for (size_t job = 0; job < JOBS; job++) {
        diagnostics_merge(diagnostics, &checks.found[job]);
    }
}
