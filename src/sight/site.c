#include "sight/site.h"

#include "base/ranking.h"
#include "cook/pose.h"
#include "runtime/query.h"
#include "sight/box_tree.h"

enum {
    DEEPEST_PILE = 20
};

// Over the rooms, so that one vast or stray room does not coarsen the others.
static float median(const CookWorld *world, float (*measure)(CookBox box), Arena *arena) {
    float *values = ARENA_ARRAY(arena, float, world->room_count);
    uint64_t *keys = ARENA_ARRAY(arena, uint64_t, world->room_count);
    uint32_t count = 0;
    for (uint32_t room = 0; room < world->room_count; room++) {
        values[count] = measure(world->rooms[room].bounds.box);
        keys[count] = key_of_size(values[count]);
        count += values[count] > 0;
    }
    return count ? values[rank_keys(keys, count, arena)[count / 2]] : 0;
}

Site site_of(Build *build) {
    Site site = {.build = build, .world = build_world(build), .up = axes_up(build->settings->axes)};
    site.room_size = median(&site.world, box_diagonal, build->arena);
    float *sizes = ARENA_ARRAY(build->arena, float, site.world.room_count);
    for (uint32_t room = 0; room < site.world.room_count; room++) {
        sizes[room] =
            clamp_float(2 * box_diagonal(site.world.rooms[room].bounds.box), site.room_size / 256, site.room_size);
    }
    site.sizes = sizes;

    // Exporters write four decimals, whatever the scale, and float32 is coarse far from the origin.
    const float decimals = min_float(4e-4F, site.room_size / 4096);
    const float digits = median(&site.world, box_rounding, build->arena) / 2;
    site.tolerance = max_float(site.room_size / 262144, max_float(decimals, digits));
    if (build->settings->smallest_opening > 0) {
        site.tolerance = max_float(min_float(site.tolerance, build->settings->smallest_opening), digits);
    }
    const float extent = box_diagonal(site.world.room_nodes->box);
    site.is_measurable = site.room_size > 1e-9F && extent < 1e11F && extent < site.tolerance * 1e11F;
    return site;
}

static Facet *add_mesh(Facet *facet, const Site *site, uint32_t object, uint32_t mesh) {
    const CookWorld *world = &site->world;
    const uint32_t asset = world->objects[object].geometry;
    const Geometry *geometry = &site->build->assets.items[asset].geometry;
    const Shape *shape = &geometry->shapes[mesh - world->geometries[asset].meshes.first];
    const CookVec3 *points = geometry->points + shape->points.first;

    const CookMatrix placement = cook_mesh_matrix(world, NULL, object, mesh);
    const bool mirrors = matrix_determinant(&placement) < 0;

    const CookRange draws = world->meshes[mesh].draws;
    for (const CookDraw *draw = world->draws + draws.first; draw < world->draws + draws.first + draws.count; draw++) {
        const CookMaterial *material = &world->materials[draw->material];
        for (uint32_t i = 0; i < draw->index_count / 3; i++, facet++) {
            const Triangle triangle = shape_triangle(geometry, shape, draw->first_index / 3 + i);
            *facet = (Facet){.material = draw->material,
                             .opaque = material->method == COOK_METHOD_OPAQUE,
                             .two_sided = material->two_sided};
            for (int k = 0; k < 3; k++) {
                facet->corners[mirrors ? 2 - k : k] = matrix_point(&placement, points[triangle.corners[k]]);
            }
        }
    }
    return facet;
}

Facet *site_facets(const Site *site, uint32_t object, Arena *arena) {
    const CookObject *record = &site->world.objects[object];
    Facet *facets = ARENA_ARRAY(arena, Facet, record->triangle_count);
    Facet *next = facets;
    for (uint32_t i = 0; i < record->meshes.count; i++) {
        next = add_mesh(next, site, object, record->meshes.first + i);
    }
    return facets;
}

bool site_is_in_a_pile(const Site *site, uint32_t room) {
    const CookVec3 middle = box_middle(site->world.rooms[room].bounds.box);
    BoxSearch search = search_rooms(&site->world, (CookBox){middle, middle});
    uint32_t count = 0;
    while (count <= DEEPEST_PILE && box_search_next(&search) != COOK_NONE) {
        count++;
    }
    return count > DEEPEST_PILE;
}

float site_share(const Site *site, uint32_t object) {
    const CookObject *record = &site->world.objects[object];
    const float room_size = min_float(box_diagonal(site->world.rooms[record->room].bounds.box), 2 * site->room_size);
    return min_float(box_diagonal(record->bounds.box) / room_size, 1);
}

const bool *site_rooms_with_air(const Site *site, Arena *arena) {
    const Tables *tables = &site->build->tables;
    bool *has_air = ARENA_ZEROED(arena, bool, site->world.room_count);
    for (const CookZone *zone = tables->zones.items; zone < LIST_END(&tables->zones); zone++) {
        if (zone->room != COOK_NONE) {
            has_air[zone->room] = true;
        }
    }
    return has_air;
}

static void destroy_query(void *query) {
    cook_query_destroy(query);
}

CookQuery *query_owned_by(Arena *arena, CookQuery *query) {
    return arena_defer(arena, destroy_query, query);
}

CookQuery *site_query(const Site *site, Arena *arena) {
    return query_owned_by(arena, cook_query_of_world(&site->world, NULL, NULL));
}

float site_room_top(const Site *site, uint32_t room) {
    return vec3_dot(site->world.rooms[room].bounds.box.max, site->up);
}
