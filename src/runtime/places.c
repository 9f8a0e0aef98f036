#include "runtime/places.h"

bool cook_box_holds(CookBox box, CookVec3 point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y &&
           point.z >= box.min.z && point.z <= box.max.z;
}

static uint32_t first_from(const uint8_t *keys, uint32_t count, size_t stride, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)(keys + middle * stride) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

CookRange cook_sorted_range(const void *records, CookRange among, size_t size, size_t offset, uint32_t key) {
    if (among.count == 0) {
        return among;
    }
    const uint8_t *keys = (const uint8_t *)records + among.first * size + offset;
    const uint32_t first = first_from(keys, among.count, size, key);
    return (CookRange){among.first + first, first_from(keys, among.count, size, (uint64_t)key + 1) - first};
}

// How far the point is above the floor; INFINITY when it is beside it or below.
static double drop_to_floor(const CookFloor *floor, CookAxes axes, CookVec3 point) {
    // X is level in all axes, and rules out most floors.
    const CookVec3 *stored = floor->corners;
    if (min_float(stored[0].x, min_float(stored[1].x, stored[2].x)) > point.x ||
        max_float(stored[0].x, max_float(stored[1].x, stored[2].x)) < point.x) {
        return INFINITY;
    }
    CookVec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = axes_to_source(axes, vec3_sub(stored[i], point));
    }
    double weights[3];
    double height = 0;
    for (int i = 0; i < 3; i++) {
        const CookVec3 a = corners[(i + 1) % 3];
        const CookVec3 b = corners[(i + 2) % 3];
        weights[i] = (double)a.x * b.y - (double)a.y * b.x;
        height += weights[i] * corners[i].z;
    }
    const double sum = weights[0] + weights[1] + weights[2];
    const bool is_over = sum != 0 && weights[0] * sum >= 0 && weights[1] * sum >= 0 && weights[2] * sum >= 0;
    return is_over && height / sum <= 0 ? -height / sum : INFINITY;
}

typedef struct Claim {
    uint32_t room;
    double drop, volume;
} Claim;

static Claim claim_of(const CookWorld *world, uint32_t room, CookVec3 point) {
    const CookVec3 size = box_size(world->rooms[room].volume.box);
    Claim claim = {room, INFINITY, (double)size.x * size.y * size.z};
    const CookRange all = {0, world->floor_count};
    const CookRange floors = SORTED_RANGE(CookFloor, world->floors, all, room, room);
    for (uint32_t i = floors.first; i < floors.first + floors.count; i++) {
        const double drop = drop_to_floor(&world->floors[i], world->summary->axes, point);
        claim.drop = drop < claim.drop ? drop : claim.drop;
    }
    return claim;
}

static bool is_stronger(Claim a, Claim b) {
    return a.drop != b.drop ? a.drop < b.drop : a.volume != b.volume ? a.volume < b.volume : a.room < b.room;
}

uint32_t cook_room_at(const CookWorld *world, CookVec3 point) {
    if (!vec3_is_finite(point)) {
        return COOK_NONE;
    }
    BoxSearch search = search_rooms(world, (CookBox){point, point});
    const uint32_t first = box_search_next(&search);
    uint32_t room = box_search_next(&search);
    if (room == COOK_NONE) {
        return first;
    }
    Claim best = claim_of(world, first, point);
    for (; room != COOK_NONE; room = box_search_next(&search)) {
        const Claim claim = claim_of(world, room, point);
        best = is_stronger(claim, best) ? claim : best;
    }
    return best.room;
}

static uint32_t root_of(const CookWorld *world) {
    return world->split_count ? 0 : COOK_CHILD_IS_ZONE | COOK_ZONE_OUTSIDE;
}

ZoneSearch cook_search_zones(const CookWorld *world, CookVolume volume, float margin, uint32_t *stack) {
    stack[0] = root_of(world);
    const CookVec3 half =
        vec3_max(vec3_add(box_half(volume.box), (CookVec3){margin, margin, margin}), (CookVec3){0, 0, 0});
    return (ZoneSearch){
        .splits = world->splits,
        .box = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}, box_middle(volume.box)},
        .sphere = {volume.sphere.centre, max_float(volume.sphere.radius + margin, 0)},
        .stack = stack,
        .height = 1,
    };
}

ZoneSearch cook_search_zones_along(const CookWorld *world, CookVec3 from, CookVec3 to, float margin, uint32_t *stack) {
    const CookVec3 half = vec3_scale(vec3_sub(to, from), 0.5F);
    ZoneSearch search = cook_search_zones(world, volume_around(vec3_add(from, half), vec3_length(half)), margin, stack);
    search.box = (CookMatrix){.x = half, .origin = search.box.origin};
    search.margin = margin;
    return search;
}

uint32_t cook_zone_search_next(ZoneSearch *search) {
    while (search->height) {
        const uint32_t child = search->stack[--search->height];
        if (child & COOK_CHILD_IS_ZONE) {
            return child - COOK_CHILD_IS_ZONE;
        }
        const CookSplit *split = &search->splits[child];
        const float middle = vec3_dot(split->normal, search->box.origin) - split->distance;
        const float centre = vec3_dot(split->normal, search->sphere.centre) - split->distance;
        const float reach = fabsf(vec3_dot(split->normal, search->box.x)) +
                            fabsf(vec3_dot(split->normal, search->box.y)) +
                            fabsf(vec3_dot(split->normal, search->box.z)) + search->margin;
        const bool above = middle > reach || centre > search->sphere.radius;
        const bool below = middle < -reach || centre < -search->sphere.radius;
        if (!above || below) {
            search->stack[search->height++] = split->children[0];
        }
        if (!below || above) {
            search->stack[search->height++] = split->children[1];
        }
    }
    return COOK_NONE;
}

uint32_t cook_zone_at(const CookWorld *world, CookVec3 point) {
    uint32_t child = root_of(world);
    while (!(child & COOK_CHILD_IS_ZONE)) {
        const CookSplit *split = &world->splits[child];
        child = split->children[vec3_dot(split->normal, point) > split->distance];
    }
    return child - COOK_CHILD_IS_ZONE;
}

CookRange cook_openings_between(const CookWorld *world, uint32_t room, uint32_t other) {
    const CookRange all = {0, world->opening_count};
    const CookRange of_lower = SORTED_RANGE(CookOpening, world->openings, all, rooms[0], min_u32(room, other));
    return SORTED_RANGE(CookOpening, world->openings, of_lower, rooms[1], max_u32(room, other));
}

uint32_t cook_door_between(const CookWorld *world, uint32_t from, uint32_t to) {
    const CookRange doors = world->rooms[from].doors;
    for (uint32_t door = doors.first; door < doors.first + doors.count; door++) {
        if (world->doors[door].to == to) {
            return door;
        }
    }
    return COOK_NONE;
}
