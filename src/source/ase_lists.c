#include "source/ase_lists.h"

#include "base/vector.h"
#include "source/ase_number.h"

#include <stdlib.h>
#include <string.h>

enum {
    RECORDS_IN_A_JOB = 1 << 15,
    RECORDS_LIKE_A_MESH = 32, // what a mesh costs by itself
};

// A list in the order of its numbers, or in file order when they repeat.
typedef struct List {
    AseRun *runs;
    uint32_t run_count;
    uint32_t count;
    uint32_t record_size;
    bool plain;   // each record's number is its position
    bool repeats; // the file's numbers repeat, and were replaced
    uint8_t *records;
} List;

// One mesh, while it is joined.
typedef struct Join {
    AsePool *pool;
    Worker *worker;
    Diagnostics *diagnostics;
    const char *path, *name;
    const AseMeshDraft *draft;
    List lists[ASE_LIST_COUNT];
} Join;

typedef struct Batch {
    CookRange meshes;
    Diagnostics diagnostics;
} Batch;

typedef struct Work {
    const AseFile *file;
    const AseDrafts *drafts;
    AsePool *pool;
    AseMesh *meshes;
    LIST(Batch) batches;
} Work;

static bool ascends(const AseRun *runs, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (runs[i].first < runs[i - 1].first + runs[i - 1].count) {
            return false;
        }
    }
    return true;
}

// Equal runs overlap, and then the sorted order is not used.
static int compare_runs(const void *a, const void *b) {
    const uint32_t first_a = ((const AseRun *)a)->first;
    const uint32_t first_b = ((const AseRun *)b)->first;
    return (first_a > first_b) - (first_a < first_b);
}

static void copy_run(void *context, size_t index, Worker *worker) {
    (void)worker;
    const List *list = context;
    const AseRun *run = &list->runs[index];
    memcpy(list->records + (size_t)run->position * list->record_size, run->records,
           (size_t)run->count * list->record_size);
}

static List join_runs(const Join *join, AseTag tag, AseRun *runs, uint32_t run_count) {
    List list = {.runs = runs, .run_count = run_count, .record_size = ase_record_size(tag), .plain = true};
    if (!ascends(runs, run_count)) {
        AseRun *sorted = arena_copy(join->worker->scratch, runs, run_count, sizeof *runs);
        qsort(sorted, run_count, sizeof *sorted, compare_runs);
        list.repeats = !ascends(sorted, run_count);
        list.runs = list.repeats ? runs : sorted;
    }
    for (AseRun *run = list.runs; run < list.runs + run_count; run++) {
        run->position = list.count;
        run->first = list.repeats ? list.count : run->first;
        list.plain &= run->first == list.count;
        list.count += run->count;
    }
    if (run_count == 1) {
        list.records = runs->records;
        return list;
    }
    list.records = ase_pool_take(join->pool, (size_t)list.count * list.record_size);
    if (list.count >= RECORDS_IN_A_JOB && list.count / run_count >= 1024) {
        jobs_run(join->worker, run_count, copy_run, &list);
    } else {
        for (uint32_t i = 0; i < run_count; i++) {
            copy_run(&list, i, NULL);
        }
    }
    return list;
}

// The last run that starts at or before a number, or else a position; the first run when there is none.
static const AseRun *run_at(const List *list, uint32_t value, bool by_number) {
    const AseRun *run = list->runs;
    for (uint32_t left = list->run_count; left > 1; left -= left / 2) {
        const AseRun *middle = run + left / 2;
        run = (by_number ? middle->first : middle->position) <= value ? middle : run;
    }
    return run;
}

// The position of the record with this number, or COOK_NONE.
static uint32_t find_record(const List *list, uint32_t number) {
    if (!list->count) {
        return COOK_NONE;
    }
    const AseRun *run = run_at(list, number, true);
    return number - run->first < run->count ? run->position + (number - run->first) : COOK_NONE;
}

static Place record_place(const Join *join, const List *list, uint32_t position) {
    const AseRun *run = run_at(list, position, false);
    return (Place){join->path, run->line + (position - run->position)};
}

// The list's records, `each` for every face. Those that it lacks have all their bits set.
static void *pair_with_faces(const Join *join, const List *list, uint32_t each) {
    const List *faces = &join->lists[ASE_TAG_MESH_FACE];
    if (list->count == each * faces->count) {
        return list->records;
    }
    const size_t size = (size_t)faces->count * each * list->record_size;
    uint8_t *paired = memset(ase_pool_take(join->pool, size), 0xFF, size);
    uint8_t *out = paired;
    for (const AseRun *run = faces->runs; run < faces->runs + faces->run_count; run++) {
        for (uint32_t i = 0; i < each * run->count; i++, out += list->record_size) {
            const uint32_t position = find_record(list, each * run->first + i);
            if (position != COOK_NONE) {
                memcpy(out, list->records + (size_t)position * list->record_size, list->record_size);
            }
        }
    }
    return paired;
}

// Whether the faces' indices, which are `stride` words apart, are already positions in `list`.
static bool all_in_range(const List *list, const uint32_t *indices, size_t stride, uint32_t face_count) {
    uint32_t highest = 0;
    for (size_t face = 0; face < face_count; face++) {
        const uint32_t *corners = indices + face * stride;
        highest = max_u32(highest, max_u32(corners[0], max_u32(corners[1], corners[2])));
    }
    return list->plain && highest < list->count;
}

static bool resolve_positions(const Join *join) {
    const List *positions = &join->lists[ASE_TAG_MESH_VERTEX];
    const List *list = &join->lists[ASE_TAG_MESH_FACE];
    AseFace *faces = (AseFace *)list->records;
    // An exporter may number its vertices badly, but then it still states how many there are.
    if (positions->repeats && positions->count != join->draft->stated_positions) {
        report(join->diagnostics, CODE_ASE_SYNTAX, record_place(join, positions, 0), join->name,
               "'%s' has more than one *MESH_VERTEX with the same number; remove the extra lines or export it again",
               join->name);
        return false;
    }
    if (list->repeats && join->draft->stated_faces && list->count != join->draft->stated_faces) {
        report(join->diagnostics, CODE_ASE_SYNTAX, record_place(join, list, 0), join->name,
               "'%s' has more than one *MESH_FACE with the same number, as if two meshes had run together; export it "
               "again",
               join->name);
        return false;
    }
    if (all_in_range(positions, (const uint32_t *)list->records, sizeof *faces / sizeof(uint32_t), list->count)) {
        return true;
    }
    for (uint32_t face = 0; face < list->count; face++) {
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t number = faces[face].positions.index[corner];
            faces[face].positions.index[corner] = find_record(positions, number);
            if (faces[face].positions.index[corner] == COOK_NONE) {
                report(join->diagnostics, CODE_ASE_SYNTAX, record_place(join, list, face), join->name,
                       "this face of '%s' uses vertex %u, which is not among its %u; export it again", join->name,
                       number, positions->count);
                return false;
            }
        }
    }
    return true;
}

// The corners that index `values`, or NULL. A corner with no value is given `stand_in`, which is appended to them.
static AseCorners *resolve_corners(const Join *join, List *values, const List *list, const void *stand_in,
                                   const char *what) {
    const List *faces = &join->lists[ASE_TAG_MESH_FACE];
    if (!values->count || (!list->count && values->count != join->lists[ASE_TAG_MESH_VERTEX].count)) {
        values->count = 0;
        return NULL;
    }
    if (!list->count) {
        // There is a value for each vertex and no list of corners, so they share the vertices' indices.
        AseCorners *corners = ase_pool_take(join->pool, faces->count * sizeof *corners);
        for (uint32_t face = 0; face < faces->count; face++) {
            corners[face] = ((const AseFace *)faces->records)[face].positions;
        }
        return corners;
    }
    uint32_t *indices = pair_with_faces(join, list, 1);
    if (all_in_range(values, indices, 3, faces->count)) {
        return (AseCorners *)indices;
    }
    uint32_t first_missing = COOK_NONE;
    for (uint32_t corner = 0; corner < 3 * faces->count; corner++) {
        indices[corner] = min_u32(find_record(values, indices[corner]), values->count);
        first_missing = indices[corner] == values->count ? min_u32(first_missing, corner / 3) : first_missing;
    }
    if (first_missing != COOK_NONE) {
        report(join->diagnostics, CODE_ASE_CORNERS, record_place(join, faces, first_missing), join->name,
               "the file gives no %s for a corner of this face of '%s'; give the whole object some, and export again",
               what, join->name);
        const size_t size = (size_t)values->count++ * values->record_size;
        values->records = memcpy(ase_pool_take(join->pool, size + values->record_size), values->records, size);
        memcpy(values->records + size, stand_in, values->record_size);
    }
    return (AseCorners *)indices;
}

// q3map2 gives each vertex one normal, where Max gives one to each corner of each face.
static bool has_one_for_each_vertex(const Join *join) {
    const List *list = &join->lists[ASE_TAG_MESH_VERTEXNORMAL];
    const List *positions = &join->lists[ASE_TAG_MESH_VERTEX];
    const AseNormal *normals = (const AseNormal *)list->records;
    if (list->count == positions->count && list->count != 3 * join->lists[ASE_TAG_MESH_FACE].count) {
        return true;
    }
    for (uint32_t i = 1; i < list->count; i++) {
        if (normals[i].vertex <= normals[i - 1].vertex) {
            return false;
        }
    }
    return find_record(positions, normals[list->count - 1].vertex) != COOK_NONE;
}

static const CookVec3 *normals_by_vertex(const Join *join, const AseMesh *mesh) {
    const List *list = &join->lists[ASE_TAG_MESH_VERTEXNORMAL];
    const AseNormal *normals = (const AseNormal *)list->records;
    CookVec3 *of_vertex = ARENA_ZEROED(join->worker->scratch, CookVec3, mesh->position_count);
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t position = find_record(&join->lists[ASE_TAG_MESH_VERTEX], normals[i].vertex);
        if (position != COOK_NONE) {
            of_vertex[position] = normals[i].direction;
        }
    }
    CookVec3 *corners = ase_pool_take(join->pool, 3 * sizeof *corners * mesh->face_count);
    for (size_t face = 0; face < mesh->face_count; face++) {
        for (int corner = 0; corner < 3; corner++) {
            corners[3 * face + corner] = of_vertex[mesh->faces[face].positions.index[corner]];
        }
    }
    return corners;
}

// Finds, for each corner, the normal that names its vertex. Returns false when one has none.
static bool match_corners(const List *positions, const AseCorners *corners, const AseNormal *listed, int chosen[3]) {
    chosen[0] = chosen[1] = chosen[2] = -1;
    for (int i = 0; i < 3; i++) {
        const uint32_t position = find_record(positions, listed[i].vertex);
        for (int corner = 0; corner < 3; corner++) {
            chosen[corner] = corners->index[corner] == position ? i : chosen[corner];
        }
    }
    return chosen[0] >= 0 && chosen[1] >= 0 && chosen[2] >= 0;
}

// Packs the directions over the records that they came from.
static const CookVec3 *normals_by_corner(const Join *join, const AseMesh *mesh) {
    const List *positions = &join->lists[ASE_TAG_MESH_VERTEX];
    uint8_t *bytes = pair_with_faces(join, &join->lists[ASE_TAG_MESH_VERTEXNORMAL], 3);
    // Some exporters count the normals instead of naming their vertices. The first faces might match by chance.
    int chosen[3];
    const AseNormal *last = (const AseNormal *)bytes + 3 * ((size_t)mesh->face_count - 1);
    const bool named = last->vertex == COOK_NONE ||
                       match_corners(positions, &mesh->faces[mesh->face_count - 1].positions, last, chosen);
    for (size_t face = 0; face < mesh->face_count; face++) {
        AseNormal listed[3];
        memcpy(listed, bytes + face * sizeof listed, sizeof listed);
        CookVec3 *out = (CookVec3 *)bytes + 3 * face;
        const AseCorners *corners = &mesh->faces[face].positions;
        if (positions->plain && listed[0].vertex == corners->index[0] && listed[1].vertex == corners->index[1] &&
            listed[2].vertex == corners->index[2]) {
            out[0] = listed[0].direction;
            out[1] = listed[1].direction;
            out[2] = listed[2].direction;
            continue;
        }
        const bool matched = named && match_corners(positions, corners, listed, chosen);
        for (int corner = 0; corner < 3; corner++) {
            const AseNormal *normal = &listed[matched ? chosen[corner] : corner];
            out[corner] = normal->vertex == COOK_NONE ? (CookVec3){0} : normal->direction;
        }
    }
    return (const CookVec3 *)bytes;
}

static AseMesh join_mesh(Join *join, const AseDrafts *drafts) {
    const AseMeshDraft *draft = join->draft;
    List *lists = join->lists;
    for (int tag = 0; tag < ASE_LIST_COUNT; tag++) {
        const CookRange runs = draft->runs[tag];
        lists[tag] = runs.count ? join_runs(join, tag, drafts->runs[tag].items + runs.first, runs.count) : (List){0};
    }
    AseMesh mesh = {.node = draft->node};
    if (lists[ASE_TAG_MESH_FACE].count < draft->stated_faces) {
        report(join->diagnostics, CODE_ASE_INCOMPLETE, (Place){join->path, draft->line}, join->name,
               "'%s' states %u%s faces but lists %u; export it again, or correct *MESH_NUMFACES", join->name,
               draft->stated_faces, ase_or_more(draft->stated_faces), lists[ASE_TAG_MESH_FACE].count);
    }
    if (!lists[ASE_TAG_MESH_FACE].count || !resolve_positions(join)) {
        return mesh;
    }
    mesh.positions = (const CookVec3 *)lists[ASE_TAG_MESH_VERTEX].records;
    mesh.position_count = lists[ASE_TAG_MESH_VERTEX].count;
    mesh.faces = (const AseFace *)lists[ASE_TAG_MESH_FACE].records;
    mesh.face_count = lists[ASE_TAG_MESH_FACE].count;

    List *uvs = &lists[ASE_TAG_MESH_TVERT];
    mesh.uv_faces = resolve_corners(join, uvs, &lists[ASE_TAG_MESH_TFACE], &(AseUv){0, 0}, "UVs");
    mesh.uvs = (const AseUv *)uvs->records;
    mesh.uv_count = uvs->count;

    List *colours = &lists[ASE_TAG_MESH_VERTCOL];
    mesh.colour_faces = resolve_corners(join, colours, &lists[ASE_TAG_MESH_CFACE], &(CookVec3){1, 1, 1}, "colours");
    mesh.colours = (const CookVec3 *)colours->records;
    mesh.colour_count = colours->count;

    if (lists[ASE_TAG_MESH_VERTEXNORMAL].count) {
        mesh.normals = has_one_for_each_vertex(join) ? normals_by_vertex(join, &mesh) : normals_by_corner(join, &mesh);
    }
    return mesh;
}

static void join_batch(void *context, size_t index, Worker *worker) {
    const Work *work = context;
    const AseScene *scene = &work->file->scene;
    Batch *batch = &work->batches.items[index];
    Join join = {.pool = work->pool, .worker = worker, .diagnostics = &batch->diagnostics, .path = work->file->path};
    for (uint32_t i = batch->meshes.first; i < batch->meshes.first + batch->meshes.count; i++) {
        join.draft = &work->drafts->meshes.items[i];
        join.name = ase_text(scene, scene->nodes[join.draft->node].name);
        work->meshes[i] = join_mesh(&join, work->drafts);
    }
}

static size_t draft_cost(const AseDrafts *drafts, const AseMeshDraft *draft) {
    size_t cost = RECORDS_LIKE_A_MESH;
    const CookRange faces = draft->runs[ASE_TAG_MESH_FACE];
    for (uint32_t i = 0; i < faces.count; i++) {
        cost += drafts->runs[ASE_TAG_MESH_FACE].items[faces.first + i].count;
    }
    return cost;
}

bool ase_join_lists(AseFile *file, const AseDrafts *drafts, AsePool *pool, Worker *worker, Diagnostics *diagnostics) {
    Work work = {file, drafts, pool, ARENA_ARRAY(worker->scratch, AseMesh, drafts->meshes.count), {0}};
    for (uint32_t end = 0; end < drafts->meshes.count;) {
        const uint32_t first = end;
        for (size_t cost = 0; end < drafts->meshes.count && cost < RECORDS_IN_A_JOB; end++) {
            cost += draft_cost(drafts, &drafts->meshes.items[end]);
        }
        LIST_PUSH(worker->scratch, &work.batches, (Batch){{first, end - first}, {.arena = pool->overflow}});
    }
    jobs_run(worker, work.batches.count, join_batch, &work);
    bool usable = true;
    for (uint32_t i = 0; i < work.batches.count; i++) {
        usable &= !diagnostics_fatal(&work.batches.items[i].diagnostics);
        diagnostics_merge(diagnostics, &work.batches.items[i].diagnostics);
    }
    file->meshes = work.meshes;
    file->mesh_count = drafts->meshes.count;
    return usable;
}
