#include "sight/rims.h"

#include "base/ranking.h"
#include "sight/structure.h"

enum {
    MOST_TRIALS = 16 // for an edge's twin. One that is missed only costs time
};

static uint32_t hash_of_point(CookVec3 point) {
    const uint64_t mixed = key_of_float(point.x) * 0x9E3779B97F4A7C15U ^ key_of_float(point.y) * 0xC2B2AE3D27D4EB4FU ^
                           key_of_float(point.z) * 0x165667B19E3779F9U;
    return (uint32_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

static void try_twins(Tile *tiles, uint32_t edge, uint32_t other_edge, double slack) {
    Tile *tile = &tiles[edge / 3];
    Tile *other = &tiles[other_edge / 3];
    const CookVec3 *own = tile->facet->corners;
    const CookVec3 *theirs = other->facet->corners;
    if (tile->twins[edge % 3] != COOK_NONE || other->twins[other_edge % 3] != COOK_NONE ||
        !vec3_equal(own[edge % 3], theirs[(other_edge + 1) % 3]) ||
        !vec3_equal(own[(edge + 1) % 3], theirs[other_edge % 3])) {
        return;
    }
    tile->twins[edge % 3] = other_edge;
    other->twins[other_edge % 3] = edge;
    if (tile->facet->two_sided == other->facet->two_sided && vec3d_dot(tile->plane.normal, other->plane.normal) > 0 &&
        fabs(plane_height(&tile->plane, tile_corner(other, other_edge + 2))) <= slack &&
        fabs(plane_height(&other->plane, tile_corner(tile, edge + 2))) <= slack) {
        tile->rims &= (uint8_t) ~(1U << edge % 3);
        other->rims &= (uint8_t) ~(1U << other_edge % 3);
    }
}

// For the tiles of one object.
static void pair_edges(Tile *tiles, CookRange range, double slack, Arena *arena) {
    const ArenaMark mark = arena_mark(arena);
    const uint32_t count = 3 * range.count;
    uint64_t *keys = ARENA_ARRAY(arena, uint64_t, count);
    // No more bytes of hash than it takes to tell the edges apart, as each costs a pass of the sort.
    const unsigned shift = count < 256 ? 24 : count < 65536 ? 16 : 8;
    for (uint32_t i = 0; i < range.count; i++) {
        const CookVec3 *corners = tiles[range.first + i].facet->corners;
        const uint32_t hashes[3] = {hash_of_point(corners[0]), hash_of_point(corners[1]), hash_of_point(corners[2])};
        for (uint32_t edge = 0; edge < 3; edge++) {
            keys[3 * i + edge] = (hashes[edge] + hashes[(edge + 1) % 3]) >> shift;
        }
    }
    const uint32_t *order = rank_keys(keys, count, arena);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = i + 1; k < min_u32(i + MOST_TRIALS, count) && keys[order[k]] == keys[order[i]]; k++) {
            try_twins(tiles, 3 * range.first + order[i], 3 * range.first + order[k], slack);
        }
    }
    arena_rewind(arena, mark);
}

Tiles rims_find(const Site *site, const Facet *const *structure, double slack, Arena *arena) {
    Tiles tiles = {ARENA_ARRAY(arena, Tile, structure_triangle_count(site, structure)), 0};
    for (uint32_t object = 0; object < site->world.object_count; object++) {
        if (!structure[object]) {
            continue;
        }
        const uint32_t first = tiles.count;
        const Facet *const end = structure[object] + site->world.objects[object].triangle_count;
        for (const Facet *facet = structure[object]; facet < end; facet++) {
            const Vec3d normal = facet_normal(facet);
            if (facet->opaque && vec3d_dot(normal, normal) > 0) {
                tiles.items[tiles.count++] = (Tile){
                    facet, plane_through(vec3d_of(facet->corners[0]), normal), {COOK_NONE, COOK_NONE, COOK_NONE}, 7};
            }
        }
        pair_edges(tiles.items, (CookRange){first, tiles.count - first}, slack, arena);
    }
    return tiles;
}
