#include "sight/rims.h"

#include "base/ranking.h"

enum {
    MOST_AT_AN_EDGE = 8 // triangles that are tried as each one's partner
};

static Tiles list_tiles(const Site *site, const Facet *const *structure, Arena *arena) {
    Tiles tiles = {0};
    for (uint32_t object = 0; object < site->world.object_count; object++) {
        for (uint32_t i = 0; structure[object] && i < site->world.objects[object].triangle_count; i++) {
            const Facet *facet = &structure[object][i];
            const Vec3d normal = facet_normal(facet);
            if (facet->opaque && vec3d_dot(normal, normal) > 0) {
                LIST_PUSH(arena, &tiles, (Tile){facet, plane_through(vec3d_of(facet->corners[0]), normal), object, 7});
            }
        }
    }
    return tiles;
}

static uint32_t hash_of_point(CookVec3 point) {
    const uint64_t mixed = key_of_float(point.x) * 0x9E3779B97F4A7C15U ^ key_of_float(point.y) * 0xC2B2AE3D27D4EB4FU ^
                           key_of_float(point.z) * 0x165667B19E3779F9U;
    return (uint32_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

// Edges are numbered three to a tile.
static void try_partners(Tiles tiles, uint32_t edge, uint32_t other_edge, double slack) {
    Tile *tile = &tiles.items[edge / 3];
    Tile *other = &tiles.items[other_edge / 3];
    const CookVec3 *own = tile->facet->corners;
    const CookVec3 *theirs = other->facet->corners;
    const bool is_shared = tile->object == other->object && tile->facet->two_sided == other->facet->two_sided &&
                           vec3_equal(own[edge % 3], theirs[(other_edge + 1) % 3]) &&
                           vec3_equal(own[(edge + 1) % 3], theirs[other_edge % 3]);
    if (is_shared && vec3d_dot(tile->plane.normal, other->plane.normal) > 0 &&
        fabs(plane_height(&tile->plane, tile_corner(other, other_edge + 2))) <= slack &&
        fabs(plane_height(&other->plane, tile_corner(tile, edge + 2))) <= slack) {
        tile->rims &= (uint8_t) ~(1U << edge % 3);
        other->rims &= (uint8_t) ~(1U << other_edge % 3);
    }
}

Tiles rims_find(const Site *site, const Facet *const *structure, double slack, Arena *arena) {
    const Tiles tiles = list_tiles(site, structure, arena);
    uint64_t *keys = ARENA_ARRAY(arena, uint64_t, 3 * (size_t)tiles.count);
    for (uint32_t i = 0; i < tiles.count; i++) {
        const CookVec3 *corners = tiles.items[i].facet->corners;
        const uint32_t hashes[3] = {hash_of_point(corners[0]), hash_of_point(corners[1]), hash_of_point(corners[2])};
        for (uint32_t edge = 0; edge < 3; edge++) {
            keys[3 * i + edge] = (hashes[edge] + hashes[(edge + 1) % 3]) >> 8;
        }
    }
    const uint32_t *order = rank_keys(keys, 3 * tiles.count, arena);
    for (uint32_t i = 0; i < 3 * tiles.count; i++) {
        for (uint32_t k = i + 1; k < min_u32(i + MOST_AT_AN_EDGE, 3 * tiles.count) && keys[order[k]] == keys[order[i]];
             k++) {
            try_partners(tiles, order[i], order[k], slack);
        }
    }
    return tiles;
}
