#include "sight/gaps.h"

// Lines that part more slowly than this run along each other. A blunter wedge is wide enough to be a portal.
#define PARALLEL (1.0 / 64)

static const Stretch NO_STRETCH = {1, 0};

static Stretch stretch_union(Stretch a, Stretch b) {
    return (Stretch){min_double(a.from, b.from), max_double(a.to, b.to)};
}

// How far the ends of a rim are above a plane.
typedef struct Heights {
    double start, end;
} Heights;

static double height_at(Heights heights, double share) {
    return heights.start + (heights.end - heights.start) * share;
}

// What is left of a stretch where the height is at most `limit`.
static Stretch stretch_under(Stretch stretch, Heights heights, double limit) {
    if ((heights.start > limit) == (heights.end > limit)) {
        return heights.start > limit ? NO_STRETCH : stretch;
    }
    const double crossing = (limit - heights.start) / (heights.end - heights.start);
    return heights.start > limit ? (Stretch){max_double(stretch.from, crossing), stretch.to}
                                 : (Stretch){stretch.from, min_double(stretch.to, crossing)};
}

static Gap gap_union(Gap a, Gap b) {
    return (Gap){stretch_union(a.stretch, b.stretch), max_double(a.width, b.width)};
}

Rim rim_of(const Site *site, Tiles tiles, uint32_t edge, double widest) {
    const Tile *tile = &tiles.items[edge / 3];
    const uint32_t twin = tile->twins[edge % 3];
    const Vec3d start = tile_corner(tile, edge);
    const Vec3d end = tile_corner(tile, edge + 1);
    return (Rim){
        .tile = tile,
        .edge = edge % 3,
        .start = start,
        .end = end,
        .length = vec3d_length(vec3d_sub(end, start)),
        .is_convex =
            twin != COOK_NONE && plane_height(&tile->plane, tile_corner(&tiles.items[twin / 3], twin + 2)) < -widest,
        .widest = widest,
        .noise = site_noise(site),
        .gap = {NO_STRETCH, 0},
        .wedges = {NO_STRETCH, 0},
        .slit = NO_STRETCH,
        .depth = DBL_MAX,
    };
}

static Heights rim_heights(const Rim *rim, const Plane *plane) {
    return (Heights){plane_height(plane, rim->start), plane_height(plane, rim->end)};
}

Vec3d rim_point(const Rim *rim, double share) {
    return vec3d_add(rim->start, vec3d_scale(vec3d_sub(rim->end, rim->start), share));
}

static bool is_parallel(const Rim *rim, Heights heights) {
    return fabs(heights.end - heights.start) <= PARALLEL * rim->length + rim->widest;
}

static bool is_over(const Plane edges[3], Vec3d point) {
    return plane_height(&edges[0], point) < 0 && plane_height(&edges[1], point) < 0 &&
           plane_height(&edges[2], point) < 0;
}

// Whether the rim is an outer corner whose own face is turned to the other tile, as between two blocks.
static bool is_face_to_face(const Rim *rim, const Tile *other) {
    return rim->is_convex && vec3d_dot(rim->tile->plane.normal, other->plane.normal) < -0.999;
}

// Rays that pass the rim hit the other tile unless they skim it: if it goes on to both sides, or under the rim's block.
static void note_slit(Rim *rim, const Tile *other, const Plane edges[3], Stretch stretch) {
    const bool is_under_block = is_face_to_face(rim, other);
    const Plane own = tile_edge_plane(rim->tile, rim->edge);
    double depth = is_under_block ? -plane_height(&own, tile_corner(rim->tile, rim->edge + 2)) : DBL_MAX;
    for (uint32_t i = 0; i < 3; i++) {
        depth = min_double(depth, -plane_height(&edges[i], tile_corner(other, i + 2)));
    }
    depth /= 16; // short enough to stay over one triangle
    const Vec3d middle = rim_point(rim, (stretch.from + stretch.to) / 2);
    const Vec3d across = vec3d_cross(other->plane.normal, vec3d_sub(rim->end, rim->start));
    const Vec3d step = is_under_block ? vec3d_scale(own.normal, depth) : vec3d_scale(across, depth / rim->length);
    const Vec3d inside = vec3d_sub(middle, step);
    const double spread = plane_height(&other->plane, inside) - plane_height(&other->plane, middle);
    const bool goes_on = is_over(edges, inside) &&
                         (is_under_block ? spread <= rim->widest / 16 : is_over(edges, vec3d_add(middle, step)));
    const bool is_first = rim->slit.from > rim->slit.to;
    if (depth > 16 * rim->widest && goes_on && (is_first || vec3d_dot(rim->normal, other->plane.normal) > 0.999)) {
        rim->slit = stretch_union(rim->slit, stretch);
        rim->normal = other->plane.normal;
        rim->depth = min_double(rim->depth, depth);
        rim->spread = max_double(rim->spread, spread);
    }
}

// The gap is in front of the other tile, or beside one of its rims. A rim that has sunk into it leaves none.
static void measure_gap(Rim *rim, const Tile *other, bool touches_an_end) {
    const Heights above = rim_heights(rim, &other->plane);
    if (!is_parallel(rim, above)) {
        return;
    }
    Stretch stretch = stretch_under((Stretch){0, 1}, above, rim->widest);
    stretch = stretch_under(stretch, (Heights){-above.start, -above.end}, rim->widest);
    Plane edges[3];
    Heights beside[3];
    for (uint32_t i = 0; i < 3; i++) {
        edges[i] = tile_edge_plane(other, i);
        beside[i] = rim_heights(rim, &edges[i]);
        const bool runs_along = other->rims >> i & 1 && is_parallel(rim, beside[i]);
        stretch = stretch_under(stretch, beside[i], runs_along ? rim->widest : rim->noise / 2);
        if ((stretch.to - stretch.from) * rim->length <= rim->widest / 4) {
            return;
        }
    }
    double width = 0;
    for (int end = 0; end < 2; end++) {
        const double share = end ? stretch.to : stretch.from;
        const double height = height_at(above, share);
        width = max_double(width, other->facet->two_sided ? fabs(height) : height);
        for (uint32_t i = 0; i < 3; i++) {
            width = max_double(width, height_at(beside[i], share));
        }
    }
    if (width > rim->noise) {
        Gap *gap = touches_an_end && width > rim->widest / 4 ? &rim->wedges : &rim->gap;
        *gap = gap_union(*gap, (Gap){stretch, width});
    }
    if (width > rim->noise || is_face_to_face(rim, other)) {
        note_slit(rim, other, edges, stretch);
    }
}

void rim_measure_against(Rim *rim, const Tile *other) {
    uint32_t shared_ends = 0;
    for (uint32_t i = 0; i < 6; i++) {
        shared_ends += vec3_equal(other->facet->corners[i / 2], rim->tile->facet->corners[(rim->edge + i % 2) % 3]);
    }
    rim->is_shared |= shared_ends == 2 && other != rim->tile;
    if (shared_ends < 2) {
        measure_gap(rim, other, shared_ends == 1);
    }
}

CookCrack rim_crack(const Rim *rim) {
    // Beside an edge that two tiles share, a wedge is the shape of a thin triangle and no hole.
    const Gap gap = rim->is_shared ? rim->gap : gap_union(rim->gap, rim->wedges);
    if (gap.width == 0) {
        return (CookCrack){0};
    }
    const double unlined = max_double(rim->slit.from - gap.stretch.from, gap.stretch.to - rim->slit.to);
    const bool is_slit = rim->slit.from < rim->slit.to && unlined * rim->length <= rim->widest;
    return (CookCrack){
        .ends = {vec3d_rounded(rim_point(rim, gap.stretch.from)), vec3d_rounded(rim_point(rim, gap.stretch.to))},
        .width = (float)(gap.width + rim->spread),
        .normal = is_slit ? vec3d_rounded(rim->normal) : (CookVec3){0, 0, 0},
        .depth = is_slit ? (float)rim->depth : 0,
    };
}
