#include "sight/cells.h"

#include "sight/box_tree.h"
#include "sight/cuts.h"
#include "sight/structure.h"

enum {
    DEEPEST = 160,
    // Triangles that cross each other could be cut almost without end. When those of a piece have multiplied this many
    // times, or it has used up its share of the cuts, the ones that are left hide nothing.
    MOST_GROWTH = 64,
    MOST_CUTS = 60000,
    MORE_CUTS_FOR_A_ROOM = 400,
    FRAGMENTS_FOR_A_JOB = 300,
};

typedef struct Task {
    const Site *site;
    const Precision *precision;
    Arena *const *arenas; // for the result: one for each thread
    Piece piece;
    CellNode **result;
    uint32_t depth;
    float growth;
    uint32_t cuts_left;
} Task;

static void run_task(Task *task, Worker *worker);

static void run_task_as_job(void *context, size_t index, Worker *worker) {
    run_task((Task *)context + index, worker);
}

static uint32_t pending_count(const Piece *piece) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < piece->fragment_count; i++) {
        count += piece->fragments[i].role == ROLE_PENDING;
    }
    return count;
}

static void run_halves(Task *task, CellNode *node, const Piece parts[2], Worker *worker) {
    const uint64_t pending[2] = {pending_count(&parts[BELOW]) + 1, pending_count(&parts[ABOVE]) + 1};
    Task halves[2] = {*task, *task};
    for (int half = 0; half < 2; half++) {
        halves[half].piece = parts[half];
        halves[half].result = &node->children[half];
        halves[half].depth++;
        halves[half].growth *= (float)(pending[BELOW] + pending[ABOVE] - 1) / (float)(pending_count(&task->piece) + 1);
        halves[half].cuts_left = (uint32_t)(task->cuts_left * pending[half] / (pending[BELOW] + pending[ABOVE]));
    }
    if (min_u32(parts[BELOW].fragment_count, parts[ABOVE].fragment_count) >= FRAGMENTS_FOR_A_JOB) {
        jobs_run(worker, 2, run_task_as_job, halves);
        task->cuts_left = halves[BELOW].cuts_left + halves[ABOVE].cuts_left;
        return;
    }
    // The simpler half goes first, and leaves what it does not need to the other.
    const int first = pending[ABOVE] < pending[BELOW];
    run_task(&halves[first], worker);
    halves[!first].cuts_left += halves[first].cuts_left;
    run_task(&halves[!first], worker);
    task->cuts_left = halves[!first].cuts_left;
}

static void run_task(Task *task, Worker *worker) {
    const ArenaMark mark = arena_mark(worker->scratch);
    Arena *arena = task->arenas[worker->thread];
    CellNode *node = *task->result = ARENA_ZEROED(arena, CellNode, 1);
    Piece *piece = &task->piece;
    if (task->depth > DEEPEST || task->cuts_left == 0 || task->growth > MOST_GROWTH ||
        !cuts_choose(&node->plane, piece, task->precision, task->site)) {
        node->cell = piece_finish(piece, task->precision, arena, worker->scratch);
        arena_rewind(worker->scratch, mark);
        return;
    }
    Piece parts[2];
    piece_cut(piece, node, task->precision, parts, worker->scratch);
    task->cuts_left--;
    run_halves(task, node, parts, worker);
    arena_rewind(worker->scratch, mark);
}

typedef struct Outline {
    Vec3d corners[4];
    uint32_t count;
} Outline;

// Most triangles are halves of quads, and joining them again halves the work.
static bool join_facet(Outline *outline, const Plane *plane, const Facet *facet, double slack) {
    for (uint32_t i = 0; i < 9; i++) {
        const Vec3d from = outline->corners[i / 3];
        const Vec3d to = outline->corners[(i / 3 + 1) % 3];
        if (!vec3_equal(facet->corners[i % 3], vec3d_rounded(to)) ||
            !vec3_equal(facet->corners[(i + 1) % 3], vec3d_rounded(from))) {
            continue;
        }
        const Vec3d added = vec3d_of(facet->corners[(i + 2) % 3]);
        const Outline quad = {{from, added, to, outline->corners[(i / 3 + 2) % 3]}, 4};
        bool is_sound = fabs(plane_height(plane, added)) <= slack;
        for (int k = 0; k < 4; k++) {
            const Vec3d in = vec3d_sub(quad.corners[(k + 1) % 4], quad.corners[k]);
            const Vec3d out = vec3d_sub(quad.corners[(k + 2) % 4], quad.corners[(k + 1) % 4]);
            is_sound &= vec3d_dot(vec3d_cross(in, out), plane->normal) > 0;
        }
        *outline = is_sound ? quad : *outline;
        return is_sound;
    }
    return false;
}

typedef LIST(Fragment) Fragments;

static void add_face(Fragments *fragments, const Site *site, Face face, const Outline *outline, Role role,
                     Arena *arena) {
    const Polygon polygon = {arena_copy(arena, outline->corners, outline->count, sizeof(Vec3d)), outline->count};
    const double height = vec3d_dot(polygon.corners[0], vec3d_of(site->up));
    face.is_floor = site_is_floor(site, vec3d_rounded(face.plane.normal)) &&
                    height < site_room_top(site, face.room) - site_size_at(site, face.room) / 32;
    const Face *kept = arena_copy(arena, &face, 1, sizeof face);
    LIST_PUSH(arena, fragments, (Fragment){polygon, role, (float)polygon_area(polygon), kept, NULL});
}

// Whether the triangles close on themselves, face outwards and have some thickness, as a wall made from a box does.
static bool is_closed_solid(const Site *site, const Facet *facets, uint32_t count) {
    Vec3d gape = {0, 0, 0};
    double area = 0;
    double volume = 0;
    for (const Facet *facet = facets; facet < facets + count; facet++) {
        if (!facet->opaque || facet->two_sided) {
            return false;
        }
        const Vec3d own = vec3d_of(facet_area(facet));
        gape = vec3d_add(gape, own);
        area += vec3d_length(own);
        volume += vec3d_dot(own, vec3d_of(vec3_sub(facet->corners[0], facets->corners[0]))) / 3;
    }
    return vec3d_length(gape) < area / 4096 && volume > 2 * area * site->tolerance;
}

static void add_object(Fragments *fragments, const Site *site, uint32_t object, const Facet *facets, Arena *arena) {
    const CookObject *record = &site->world.objects[object];
    const float share = site_share(site, object);
    const bool is_solid = is_closed_solid(site, facets, record->triangle_count);
    const Facet *end = facets + record->triangle_count;
    for (const Facet *facet = facets; facet < end; facet++) {
        Outline outline = {{vec3d_of(facet->corners[0]), vec3d_of(facet->corners[1]), vec3d_of(facet->corners[2])}, 3};
        const Vec3d normal = facet_normal(facet);
        if (vec3d_dot(normal, normal) == 0) {
            continue;
        }
        Face face = {plane_through(outline.corners[0], normal), object, record->room, share * share, is_solid, false};
        facet += facet + 1 < end && facet[1].opaque == facet->opaque && facet[1].two_sided == facet->two_sided &&
                 join_facet(&outline, &face.plane, facet + 1, site->tolerance / 16);
        add_face(fragments, site, face, &outline, facet->opaque ? ROLE_PENDING : ROLE_SHEER, arena);
        if (facet->opaque && facet->two_sided) {
            const Vec3d first = outline.corners[0];
            outline.corners[0] = outline.corners[2];
            outline.corners[2] = first;
            face.plane = plane_flipped(face.plane);
            add_face(fragments, site, face, &outline, ROLE_PENDING, arena);
        }
    }
}

static void number_cells(Partition *partition, const CellNode *node, Arena *arena) {
    if (!node->cell) {
        number_cells(partition, node->children[BELOW], arena);
        number_cells(partition, node->children[ABOVE], arena);
    } else if (node->cell != partition->cells.items[0]) {
        node->cell->index = partition->cells.count;
        LIST_PUSH(arena, &partition->cells, node->cell);
    }
}

Partition cells_build(const Site *site, const Facet *const *structure, Worker *worker, Arena *arena) {
    const CookBox box = box_grown(site->world.room_nodes->box, site->room_size / 16 + 16 * site->tolerance);
    const Precision precision = {site->tolerance, site_noise(site), vec3d_of(box_middle(box)),
                                 vec3d_length(vec3d_of(box_size(box)))};
    CellNode *root = NULL;
    Arena **arenas = ARENA_ARRAY(arena, Arena *, jobs_thread_count(worker));
    for (uint32_t thread = 0; thread < jobs_thread_count(worker); thread++) {
        arenas[thread] = arena_create(arena);
    }
    Arena *own = arenas[worker->thread];
    Task task = {site, &precision, arenas, .result = &root, .growth = 1};

    CellNode *beyond = ARENA_ZEROED(own, CellNode, 1);
    beyond->cell = arena_copy(own, &(Cell){.room = COOK_NONE}, 1, sizeof(Cell));
    for (int side = 0; side < 6; side++) {
        const Vec3d out = vec3d_scale((Vec3d){side / 2 == 0, side / 2 == 1, side / 2 == 2}, side % 2 ? 1 : -1);
        CellNode *node = *task.result = ARENA_ARRAY(own, CellNode, 1);
        *node = (CellNode){plane_through(vec3d_of(side % 2 ? box.max : box.min), out), {NULL, beyond}, NULL};
        Piece parts[2];
        piece_cut(&task.piece, node, &precision, parts, own);
        task.piece = parts[BELOW];
        task.result = &node->children[BELOW];
    }

    Fragments fragments = {0};
    LIST_RESERVE(own, &fragments, structure_triangle_count(site, structure) + 1); // so that it is never NULL
    for (uint32_t object = 0; object < site->world.object_count; object++) {
        if (structure[object]) {
            add_object(&fragments, site, object, structure[object], own);
        }
    }
    task.cuts_left = MOST_CUTS + MORE_CUTS_FOR_A_ROOM * min_u32(site->world.room_count, 1 << 20);
    task.piece.fragments = fragments.items;
    task.piece.fragment_count = fragments.count;
    run_task(&task, worker);

    Partition partition = {.root = root};
    LIST_PUSH(arena, &partition.cells, beyond->cell);
    number_cells(&partition, root, arena);
    return partition;
}
