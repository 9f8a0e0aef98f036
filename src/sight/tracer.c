#include "sight/tracer.h"

#include <stdatomic.h>

// In radians: about two pixels of a preview.
#define BUNDLE_RADIUS 0.003F

enum {
    PROP_RUN = 8
};

typedef struct Target {
    const Facet *facets;
    uint32_t facet_count;
    uint32_t run; // facets in each leaf of the tree
    RayTree tree;
} Target;

Tracer tracer_create(const Site *site, Arena *arena) {
    const uint32_t count = site->world.object_count;
    CookBox *boxes = ARENA_ARRAY(arena, CookBox, count);
    for (uint32_t object = 0; object < count; object++) {
        boxes[object] = box_grown(site->world.objects[object].bounds.box, site->tolerance);
    }
    const BoxTree objects = box_tree_build(boxes, count, arena);
    return (Tracer){site,
                    arena_create_shared(arena),
                    objects,
                    ray_tree_of(objects, arena),
                    arena_zeroed(arena, count, sizeof(_Atomic(const Target *))),
                    1500000 + 10000 * (uint64_t)site->world.room_count};
}

static const Target *create_target(const Site *site, uint32_t object, Arena *arena) {
    const uint32_t count = site->world.objects[object].triangle_count;
    // Few rays meet any one prop, so its tree must be cheap. Triangles in cache order lie beside the next ones.
    const uint32_t run = site_share(site, object) < SITE_LARGE_SHARE ? PROP_RUN : 1;
    const Facet *facets = site_facets(site, object, arena);
    const uint32_t leaves = (count + run - 1) / run;
    CookBox *boxes = ARENA_ARRAY(arena, CookBox, leaves);
    for (uint32_t leaf = 0, i = 0; leaf < leaves; leaf++) {
        CookBox box = box_empty();
        for (const uint32_t end = min_u32(i + run, count); i < end; i++) {
            box = box_union(box, facet_box(&facets[i]));
        }
        boxes[leaf] = box_grown(box, site->tolerance);
    }
    const Target target = {facets, count, run, ray_tree_of(box_tree_build(boxes, leaves, arena), arena)};
    return arena_copy(arena, &target, 1, sizeof target);
}

// Two threads may both make it, and either one's will do.
static const Target *prepare(const Tracer *tracer, uint32_t object) {
    const Target *target = atomic_load(&tracer->targets[object]);
    if (!target) {
        target = create_target(tracer->site, object, tracer->arena);
        atomic_store(&tracer->targets[object], target);
    }
    return target;
}

// Möller and Trumbore's test, a little generous at the edges so that no ray slips between two triangles.
static bool hit_facet(Hit *hit, Ray ray, const Facet *facet, bool opaque) {
    const CookVec3 ab = vec3_sub(facet->corners[1], facet->corners[0]);
    const CookVec3 ac = vec3_sub(facet->corners[2], facet->corners[0]);
    const CookVec3 normal = vec3_cross(ab, ac);
    const float facing = -vec3_dot(ray.along, normal);
    const CookVec3 offset = vec3_sub(ray.from, facet->corners[0]);
    const CookVec3 sweep = vec3_cross(offset, ray.along);
    // u and v are times `facing`. Most triangles are missed, in no order, so the misses share one branch.
    const float side = copysignf(1, facing);
    const float u = vec3_dot(ac, sweep) * side;
    const float v = -vec3_dot(ab, sweep) * side;
    const float edge = 1e-5F * fabsf(facing);
    if (min_float(min_float(u, v), fabsf(facing) - u - v) < -edge) {
        return false;
    }
    const float t = vec3_dot(offset, normal) / facing;
    if (facet->opaque != opaque || (facing < 0 && opaque && !facet->two_sided) || !(t >= 0 && t < hit->t)) {
        return false;
    }
    hit->t = t;
    hit->material = facet->material;
    hit->normal = vec3_scale(normal, side);
    return true;
}

static Hit shoot(Tracer *tracer, Ray ray, uint32_t ignored, bool opaque) {
    const CookObject *objects = tracer->site->world.objects;
    Hit hit = {COOK_NONE, COOK_NONE, ray.limit, {0, 0, 0}, COOK_NONE};
    Flight level;
    Flight flight;
    flight_start(&level, tracer->effort_left ? tracer->objects_for_rays : (RayTree){0}, ray.from, ray_inverse(ray));
    for (uint32_t object; (object = flight_next(&level, hit.t)) != COOK_NONE;) {
        if (object == ignored || (objects[object].flags & COOK_OBJECT_MOVES)) {
            continue;
        }
        tracer->effort_left -= tracer->effort_left > 0;
        const Target *target = prepare(tracer, object);
        flight_start(&flight, target->tree, level.from, level.inverse);
        for (uint32_t leaf; (leaf = flight_next(&flight, hit.t)) != COOK_NONE;) {
            for (uint32_t i = leaf * target->run; i < min_u32((leaf + 1) * target->run, target->facet_count); i++) {
                if (hit_facet(&hit, ray, &target->facets[i], opaque)) {
                    hit.object = object;
                    hit.room = objects[object].room;
                }
            }
        }
    }
    hit.normal = vec3_normalise(hit.normal);
    return hit;
}

Hit tracer_shoot(Tracer *tracer, Ray ray, uint32_t ignored) {
    return shoot(tracer, ray, ignored, true);
}

Hit tracer_shoot_at_room(Tracer *tracer, Ray ray, uint32_t room) {
    const Site *site = tracer->site;
    const Crossing crossing = ray_crossing(ray, box_grown(site->world.rooms[room].bounds.box, site->room_size / 256));
    ray.limit = crossing.in <= crossing.out ? crossing.out : -1;
    return shoot(tracer, ray, COOK_NONE, true);
}

uint32_t tracer_find_pane(Tracer *tracer, Ray ray) {
    return shoot(tracer, ray, COOK_NONE, false).material;
}

bool tracer_confirm(Tracer *tracer, Ray ray, uint32_t room) {
    const CookVec3 along = ray.along;
    const CookVec3 across =
        fabsf(along.x) > fabsf(along.z) ? (CookVec3){-along.y, along.x, 0} : (CookVec3){0, -along.z, along.y};
    const CookVec3 u = vec3_scale(vec3_normalise(across), BUNDLE_RADIUS * vec3_length(along));
    const CookVec3 v = vec3_cross(vec3_normalise(along), u);
    const CookVec3 offsets[] = {{0, 0, 0}, u, v, vec3_scale(u, -1), vec3_scale(v, -1)};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        if (tracer_shoot(tracer, (Ray){ray.from, vec3_add(along, offsets[i]), ray.limit}, COOK_NONE).room != room) {
            return false;
        }
    }
    return true;
}
