#include "sight/passages.h"

#include <string.h>

enum {
    CELLS_FOR_A_JOB = 512
};

typedef LIST(Passage) PassageList;

typedef struct Finding {
    const Site *site;
    const Partition *partition;
    Arena *arena;
    Passages *batches; // one for each job
} Finding;

// One exit on its way down the other side of its plane.
typedef struct Descent {
    const Site *site;
    uint32_t from;
    const Side *exit;
    PassageList *found;
    Arena *arena;
} Descent;

// Keeps the cell's passages in order, and joins those that lead to the same cell.
static void add_passage(const Descent *descent, Passage passage) {
    PassageList *found = descent->found;
    uint32_t at = found->count;
    while (at && found->items[at - 1].from == passage.from && found->items[at - 1].to >= passage.to) {
        at--;
    }
    if (at < found->count && found->items[at].to == passage.to) {
        found->items[at].area += passage.area;
        found->items[at].box = box_union(found->items[at].box, passage.box);
        return;
    }
    LIST_RESERVE(descent->arena, found, 1);
    memmove(found->items + at + 1, found->items + at, (found->count++ - at) * sizeof passage);
    found->items[at] = passage;
}

static void descend(const Descent *descent, const CellNode *node, Polygon polygon) {
    while (!node->cell) {
        Polygon halves[2];
        polygon_cut(polygon, &node->plane, site_noise(descent->site), halves, descent->arena);
        if (halves[BELOW].count && halves[ABOVE].count) {
            descend(descent, node->children[BELOW], halves[BELOW]);
        }
        const int half = halves[ABOVE].count ? ABOVE : BELOW;
        polygon = halves[half];
        node = node->children[half];
    }
    const double area = polygon_area(polygon);
    const CookBox box = polygon_box(polygon);
    if (!is_narrower(area, box, descent->site->tolerance)) {
        add_passage(descent, (Passage){descent->from, node->cell->index, (float)area, 0, box, descent->exit});
    }
}

static void find_batch(void *context, size_t batch, Worker *worker) {
    const Finding *finding = context;
    const uint32_t first = (uint32_t)batch * CELLS_FOR_A_JOB;
    PassageList found = {0};
    for (uint32_t from = first; from < min_u32(first + CELLS_FOR_A_JOB, finding->partition->cells.count); from++) {
        const Cell *cell = finding->partition->cells.items[from];
        for (uint32_t i = 0; i < cell->exit_count; i++) {
            const Side *exit = &cell->exits[i];
            const Descent descent = {finding->site, from, exit, &found, worker->scratch};
            descend(&descent, exit->node->children[!exit->cell_side], exit->polygon);
        }
    }
    finding->batches[batch] =
        (Passages){arena_copy(finding->arena, found.items, found.count, sizeof(Passage)), found.count};
}

static void find_two_way_areas(Passages passages, uint32_t cell_count, Arena *arena) {
    // As `from` rises, the way back to it moves forward in each other cell's list.
    uint32_t *cursors = ARENA_ZEROED(arena, uint32_t, cell_count);
    for (uint32_t i = passages.count; i-- > 0;) {
        cursors[passages.items[i].from] = i;
    }
    for (Passage *passage = passages.items; passage < LIST_END(&passages); passage++) {
        uint32_t *at = &cursors[passage->to];
        for (; *at < passages.count && passages.items[*at].from == passage->to; ++*at) {
            const Passage *back = &passages.items[*at];
            if (back->to >= passage->from) {
                passage->two_way_area = back->to == passage->from ? min_float(passage->area, back->area) : 0;
                break;
            }
        }
    }
}

Passages passages_find(const Site *site, const Partition *partition, Worker *worker, Arena *arena) {
    const uint32_t batch_count = (partition->cells.count + CELLS_FOR_A_JOB - 1) / CELLS_FOR_A_JOB;
    Finding finding = {site, partition, arena, ARENA_ARRAY(arena, Passages, batch_count)};
    jobs_run(worker, batch_count, find_batch, &finding);
    size_t total = 0;
    for (uint32_t i = 0; i < batch_count; i++) {
        total += finding.batches[i].count;
    }
    Passages passages = {ARENA_ARRAY(arena, Passage, total), 0};
    for (uint32_t i = 0; i < batch_count; i++) {
        memcpy(LIST_END(&passages), finding.batches[i].items, finding.batches[i].count * sizeof(Passage));
        passages.count += finding.batches[i].count;
    }
    find_two_way_areas(passages, partition->cells.count, arena);
    return passages;
}
