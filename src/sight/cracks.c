// A crack is a rim that runs close along another triangle, without touching it.
#include "sight/cracks.h"

#include "sight/gaps.h"
#include "sight/ray_tree.h"

enum {
    TILES_FOR_A_JOB = 1024,
    // Triangles that all cross each other would take quadratic time. Past these, a rim is taken for a crack unseen.
    MOST_NEIGHBOURS = 1024,
    MOST_NEIGHBOURS_IN_A_JOB = 256 * TILES_FOR_A_JOB,
};

typedef struct Search {
    const Site *site;
    Tiles tiles;
    RayTree tree;
    Arena *arena;
    Cracks *batches; // one for each job
} Search;

static CookCrack crack_along(const Search *search, uint32_t edge, uint32_t *effort) {
    Rim rim = rim_of(search->site, search->tiles, edge, cracks_widest(search->site));
    // Most tiles near a rim only touch one of its ends.
    const double trim = min_double(2 * rim.widest / rim.length, 0.5);
    const CookVec3 start = vec3d_rounded(rim_point(&rim, trim));
    const CookVec3 end = vec3d_rounded(rim_point(&rim, 1 - trim));
    Flight flight;
    flight_start(&flight, search->tree, start, ray_inverse((Ray){start, vec3_sub(end, start), 1}));
    for (uint32_t tile, count = 0; (tile = flight_next(&flight, 1)) != COOK_NONE;) {
        if (++count > MOST_NEIGHBOURS || ++*effort > MOST_NEIGHBOURS_IN_A_JOB) {
            return (CookCrack){.ends = {vec3d_rounded(rim.start), vec3d_rounded(rim.end)},
                               .width = search->site->tolerance};
        }
        rim_measure_against(&rim, &search->tiles.items[tile]);
    }
    return rim_crack(&rim);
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
        const CookCrack crack = crack_along(search, edge, &effort);
        if (crack.width > search->site->build->settings->smallest_opening) {
            // Twins have the same gap, but only one of their tiles can line it as a slit.
            LIST_PUSH(worker->scratch, &found,
                      twin == COOK_NONE || crack.depth > 0 ? crack : crack_along(search, twin, &effort));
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
    search.tree = ray_tree_of(box_tree_build(boxes, search.tiles.count, worker->scratch), worker->scratch);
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
