// A crack is a rim that runs close along another triangle, without touching it.
#include "sight/cracks.h"

#include "sight/ray.h"
#include "sight/rims.h"

enum {
    TILES_FOR_A_JOB = 1024,
    // Triangles that all cross each other would take quadratic time. Past these, a rim is taken for a crack unseen.
    MOST_NEIGHBOURS = 1024,
    MOST_NEIGHBOURS_IN_A_JOB = 256 * TILES_FOR_A_JOB,
};

// Lines that part more slowly than this run along each other. A blunter wedge is wide enough to be a portal.
#define PARALLEL (1.0 / 64)

// Part of a rim, from 0 at its start to 1 at its end.
typedef struct Stretch {
    double from, to;
} Stretch;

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

typedef struct Gap {
    Stretch stretch;
    double width;
} Gap;

static Gap gap_union(Gap a, Gap b) {
    return (Gap){stretch_union(a.stretch, b.stretch), max_double(a.width, b.width)};
}

typedef struct Rim {
    const Tile *tile;
    uint32_t edge;
    Vec3d start, end;
    double length;
    bool is_convex;
    double widest, noise;
    Gap gap;
    Gap wedges;   // wider than rounding, against tiles that touch one of its ends
    Stretch slit; // where rays that pass must skim a face
    Vec3d normal; // of that face
    double depth;
    double spread; // how much wider the gap is at that depth
} Rim;

static Heights rim_heights(const Rim *rim, const Plane *plane) {
    return (Heights){plane_height(plane, rim->start), plane_height(plane, rim->end)};
}

static Vec3d rim_point(const Rim *rim, double share) {
    return vec3d_add(rim->start, vec3d_scale(vec3d_sub(rim->end, rim->start), share));
}

static bool is_parallel(const Rim *rim, Heights heights) {
    return fabs(heights.end - heights.start) <= PARALLEL * rim->length + rim->widest;
}

static bool is_over(const Plane edges[3], Vec3d point) {
    return plane_height(&edges[0], point) < 0 && plane_height(&edges[1], point) < 0 &&
           plane_height(&edges[2], point) < 0;
}

// Whether the rim is an outer corner whose own face is turned to the other tile, as where two blocks stand side by
// side.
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

typedef struct Search {
    const Site *site;
    Tiles tiles;
    BoxTree tree;
    Arena *arena;
    Cracks *batches; // one for each job
} Search;

static uint32_t count_shared_ends(const Tile *other, const Tile *tile, uint32_t edge) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < 6; i++) {
        shared += vec3_equal(other->facet->corners[i / 2], tile->facet->corners[(edge + i % 2) % 3]);
    }
    return shared;
}

static Rim measure_rim(const Search *search, const Tile *tile, uint32_t edge, uint32_t *effort) {
    Rim rim = {tile,
               edge,
               tile_corner(tile, edge),
               tile_corner(tile, edge + 1),
               .widest = cracks_widest(search->site),
               .noise = site_noise(search->site),
               .gap = {NO_STRETCH, 0},
               .wedges = {NO_STRETCH, 0},
               .slit = NO_STRETCH,
               .depth = DBL_MAX};
    rim.length = vec3d_length(vec3d_sub(rim.end, rim.start));
    const uint32_t twin = tile->twins[edge];
    rim.is_convex = twin != COOK_NONE &&
                    plane_height(&tile->plane, tile_corner(&search->tiles.items[twin / 3], twin + 2)) < -rim.widest;
    // Most tiles near a rim only touch one of its ends.
    const double trim = min_double(2 * rim.widest / rim.length, 0.5);
    const CookVec3 start = vec3d_rounded(rim_point(&rim, trim));
    Flight flight =
        flight_through(search->tree, (Ray){start, vec3_sub(vec3d_rounded(rim_point(&rim, 1 - trim)), start), 1});
    bool is_closed = false;
    for (uint32_t index, count = 0; (index = flight_next(&flight, 1)) != COOK_NONE;) {
        if (++count > MOST_NEIGHBOURS || ++*effort > MOST_NEIGHBOURS_IN_A_JOB) {
            rim.gap = (Gap){{0, 1}, search->site->tolerance};
            break;
        }
        const Tile *other = &search->tiles.items[index];
        const uint32_t shared = count_shared_ends(other, tile, edge);
        is_closed |= shared == 2 && other != tile;
        if (shared < 2) {
            measure_gap(&rim, other, shared == 1);
        }
    }
    // Beside an edge that two tiles share, a wedge is the shape of a thin triangle and no hole.
    rim.gap = is_closed ? rim.gap : gap_union(rim.gap, rim.wedges);
    return rim;
}

static bool is_slit(const Rim *rim) {
    const double unlined = max_double(rim->slit.from - rim->gap.stretch.from, rim->gap.stretch.to - rim->slit.to);
    return rim->slit.from < rim->slit.to && unlined * rim->length <= rim->widest;
}

static CookCrack crack_of(const Rim *rim) {
    return (CookCrack){
        .ends = {vec3d_rounded(rim_point(rim, rim->gap.stretch.from)),
                 vec3d_rounded(rim_point(rim, rim->gap.stretch.to))},
        .width = (float)(rim->gap.width + rim->spread),
        .depth = is_slit(rim) ? (float)rim->depth : 0,
        .normal = is_slit(rim) ? vec3d_rounded(rim->normal) : (CookVec3){0, 0, 0},
    };
}

static void find_batch(void *context, size_t batch, Worker *worker) {
    const Search *search = context;
    const uint32_t first = (uint32_t)batch * TILES_FOR_A_JOB;
    LIST(CookCrack) found = {0};
    uint32_t effort = 0;
    for (uint32_t edge = 3 * first; edge < 3 * min_u32(first + TILES_FOR_A_JOB, search->tiles.count); edge++) {
        const Tile *tile = &search->tiles.items[edge / 3];
        const uint32_t twin = tile->twins[edge % 3];
        if (!(tile->rims >> edge % 3 & 1) || twin < edge) {
            continue;
        }
        Rim rim = measure_rim(search, tile, edge % 3, &effort);
        if (rim.gap.width > search->site->build->settings->smallest_opening) {
            // Twins have the same gap, but only one of their tiles can line it.
            rim = !rim.is_convex || is_slit(&rim)
                      ? rim
                      : measure_rim(search, &search->tiles.items[twin / 3], twin % 3, &effort);
            LIST_PUSH(worker->scratch, &found, crack_of(&rim));
        }
    }
    search->batches[batch] =
        (Cracks){arena_copy(search->arena, found.items, found.count, sizeof(CookCrack)), found.count};
}

Cracks cracks_find(const Site *site, const Facet *const *structure, Worker *worker, Arena *arena) {
    Search search = {site, rims_find(site, structure, cracks_widest(site), worker->scratch), .arena = arena};
    CookBox *boxes = ARENA_ARRAY(worker->scratch, CookBox, search.tiles.count);
    for (uint32_t i = 0; i < search.tiles.count; i++) {
        boxes[i] = box_grown(facet_box(search.tiles.items[i].facet), cracks_widest(site));
    }
    search.tree = box_tree_build(boxes, search.tiles.count, worker->scratch);
    const uint32_t batch_count = (search.tiles.count + TILES_FOR_A_JOB - 1) / TILES_FOR_A_JOB;
    search.batches = ARENA_ARRAY(worker->scratch, Cracks, batch_count);
    jobs_run(worker, batch_count, find_batch, &search);
    LIST(CookCrack) all = {0};
    for (uint32_t i = 0; i < batch_count; i++) {
        for (uint32_t k = 0; k < search.batches[i].count; k++) {
            LIST_PUSH(arena, &all, search.batches[i].items[k]);
        }
    }
    return (Cracks){all.items, all.count};
}
