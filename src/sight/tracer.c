#include "sight/tracer.h"

// In radians: about two pixels of a preview.
#define BUNDLE_RADIUS 0.003F

typedef struct Target {
    const Facet *facets;
    BoxTree tree;
} Target;

Tracer tracer_create(const Site *site, Arena *arena) {
    const uint32_t count = site->world.object_count;
    CookBox *boxes = ARENA_ARRAY(arena, CookBox, count);
    for (uint32_t object = 0; object < count; object++) {
        boxes[object] = box_grown(site->world.objects[object].bounds.box, site->tolerance);
    }
    return (Tracer){site, arena, box_tree_build(boxes, count, arena), ARENA_ZEROED(arena, Target, count),
                    1500000 + 10000 * (uint64_t)site->world.room_count};
}

static const Target *prepare(Tracer *tracer, uint32_t object) {
    Target *target = &tracer->targets[object];
    if (!target->facets) {
        const uint32_t count = tracer->site->world.objects[object].triangle_count;
        target->facets = site_facets(tracer->site, object, tracer->arena);
        CookBox *boxes = ARENA_ARRAY(tracer->arena, CookBox, count);
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = box_grown(facet_box(&target->facets[i]), tracer->site->tolerance);
        }
        target->tree = box_tree_build(boxes, count, tracer->arena);
    }
    return target;
}

// A ray's way through one tree of boxes.
typedef struct Flight {
    BoxTree tree;
    uint32_t at;
    CookVec3 from, inverse;
} Flight;

static float inverse_of(float value) {
    return 1 / (fabsf(value) > 1e-20F ? value : 1e-20F);
}

static Flight flight_through(BoxTree tree, Ray ray) {
    return (Flight){tree, 0, ray.from, {inverse_of(ray.along.x), inverse_of(ray.along.y), inverse_of(ray.along.z)}};
}

static bool flight_meets(const Flight *flight, CookBox box, float limit) {
    const CookVec3 low = vec3_sub(box.min, flight->from);
    const CookVec3 high = vec3_sub(box.max, flight->from);
    const CookVec3 a = {low.x * flight->inverse.x, low.y * flight->inverse.y, low.z * flight->inverse.z};
    const CookVec3 b = {high.x * flight->inverse.x, high.y * flight->inverse.y, high.z * flight->inverse.z};
    const CookVec3 in = vec3_min(a, b);
    const CookVec3 out = vec3_max(a, b);
    return max_float(max_float(in.x, in.y), max_float(in.z, 0)) <=
           min_float(min_float(out.x, out.y), min_float(out.z, limit));
}

bool ray_meets_box(Ray ray, CookBox box) {
    const Flight flight = flight_through((BoxTree){0}, ray);
    return flight_meets(&flight, box, ray.limit);
}

// The item of the next leaf that the ray meets before `limit`, or COOK_NONE.
static uint32_t flight_next(Flight *flight, float limit) {
    while (flight->at < flight->tree.count) {
        const CookBoxNode *node = &flight->tree.nodes[flight->at];
        const bool meets = flight_meets(flight, node->box, limit);
        flight->at = meets ? flight->at + 1 : node->next;
        if (meets && node->item != COOK_NONE) {
            return node->item;
        }
    }
    return COOK_NONE;
}

// Möller and Trumbore's test, a little generous at the edges so that no ray slips between two triangles.
static bool hit_facet(Hit *hit, Ray ray, const Facet *facet, bool opaque) {
    const CookVec3 ab = vec3_sub(facet->corners[1], facet->corners[0]);
    const CookVec3 ac = vec3_sub(facet->corners[2], facet->corners[0]);
    const CookVec3 normal = vec3_cross(ab, ac);
    const float facing = -vec3_dot(ray.along, normal);
    if (facet->opaque != opaque || facing == 0 || (facing < 0 && opaque && !facet->two_sided)) {
        return false;
    }
    const CookVec3 offset = vec3_sub(ray.from, facet->corners[0]);
    const CookVec3 sweep = vec3_cross(offset, ray.along);
    const float u = vec3_dot(ac, sweep) / facing;
    const float v = -vec3_dot(ab, sweep) / facing;
    const float t = vec3_dot(offset, normal) / facing;
    if (u >= -1e-5F && v >= -1e-5F && u + v <= 1.00001F && t >= 0 && t < hit->t) {
        hit->t = t;
        hit->material = facet->material;
        hit->normal = vec3_scale(normal, facing > 0 ? 1.0F : -1.0F);
        return true;
    }
    return false;
}

static Hit shoot(Tracer *tracer, Ray ray, uint32_t ignored, bool opaque) {
    const CookObject *objects = tracer->site->world.objects;
    Hit hit = {COOK_NONE, COOK_NONE, ray.limit, {0, 0, 0}, COOK_NONE};
    Flight level = flight_through(tracer->effort_left ? tracer->objects : (BoxTree){0}, ray);
    for (uint32_t object; (object = flight_next(&level, hit.t)) != COOK_NONE;) {
        if (object == ignored || (objects[object].flags & COOK_OBJECT_MOVES)) {
            continue;
        }
        tracer->effort_left -= tracer->effort_left > 0;
        const Target *target = prepare(tracer, object);
        Flight flight = {target->tree, 0, level.from, level.inverse};
        for (uint32_t facet; (facet = flight_next(&flight, hit.t)) != COOK_NONE;) {
            if (hit_facet(&hit, ray, &target->facets[facet], opaque)) {
                hit.object = object;
                hit.room = objects[object].room;
            }
        }
    }
    hit.normal = vec3_normalise(hit.normal);
    return hit;
}

Hit tracer_shoot(Tracer *tracer, Ray ray, uint32_t ignored) {
    return shoot(tracer, ray, ignored, true);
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
