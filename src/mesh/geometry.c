#include "mesh/geometry.h"

#include "mesh/faces.h"
#include "mesh/flaws.h"
#include "mesh/grid.h"
#include "mesh/normals.h"
#include "mesh/order.h"
#include "mesh/payload.h"
#include "mesh/tangents.h"
#include "mesh/weld.h"

#include <string.h>

// One job takes meshes until it has this many faces, counting each mesh as some more for its fixed costs.
#define BATCH_FACES 4096
#define MESH_OVERHEAD_FACES 32

// What is kept of a mesh when its job ends.
typedef struct CookedMesh {
    Shape shape; // its ranges start where they would if no earlier mesh had dropped anything
    uint32_t vertex_count;
    bool has_colours, has_tangents;
    const CookDraw *draws;
    uint32_t draw_count;
    EncodedMesh encoded;
    Flaws flaws;
} CookedMesh;

typedef struct Cooking {
    const AseFile *file;
    const Settings *settings;
    Arena *results; // shared, and lasts until the payload is joined
    CookVec3 *points;
    uint16_t *corners;
    CookedMesh *meshes; // one for each of the file's
    LIST(CookRange) batches;
} Cooking;

static void keep_triangles(const Surface *surface, uint32_t width, uint16_t *corners) {
    const bool mirrored = axes_mirror(surface->settings->axes);
    for (size_t i = 0; i < surface->triangle_count; i++, corners += 3 * (size_t)width) {
        const uint32_t *positions = surface->source->faces[surface->faces[i]].positions.index;
        const uint32_t points[] = {surface->point_of[positions[0]], surface->point_of[positions[1 + mirrored]],
                                   surface->point_of[positions[2 - mirrored]]};
        for (size_t k = 0; k < 3; k++) {
            if (width == 1) {
                corners[k] = (uint16_t)points[k];
            } else {
                memcpy(&corners[2 * k], &points[k], sizeof *points);
            }
        }
    }
}

static void make_shape(const Cooking *cooking, const Surface *surface, CookedMesh *cooked) {
    Shape *shape = &cooked->shape;
    shape->points.count = surface->point_count;
    shape->triangles.count = surface->triangle_count;
    keep_triangles(surface, shape->corner_width, cooking->corners + shape->first_corner);
    shape->measure = cloud_measure(surface->points, surface->point_count, NULL).measure;
    flaws_find(&cooked->flaws, surface, shape->measure.bounds.box);
}

static void make_vertices(const Cooking *cooking, Surface *surface, CookedMesh *cooked) {
    cooked->flaws.normals = normals_choose(surface);
    weld_corners(surface);
    tangents_add(surface);
    if (cooking->settings->effort != EFFORT_SUMMARY) {
        order_surface(surface);
        cooked->encoded = payload_encode_mesh(surface, cooking->results);
    }
    cooked->vertex_count = surface->vertex_count;
    cooked->has_colours = surface->has_colours;
    cooked->has_tangents = surface->has_tangents;
    cooked->draws = arena_copy(cooking->results, surface->draws, surface->draw_count, sizeof(CookDraw));
    cooked->draw_count = surface->draw_count;
}

// A mesh whose faces are chosen. Its vertices and its shape need nothing of each other.
typedef struct Halves {
    const Cooking *cooking;
    Surface surface;
    CookedMesh *cooked;
} Halves;

static void cook_half(void *context, size_t half, Worker *worker) {
    const Halves *halves = context;
    Surface surface = halves->surface;
    surface.worker = worker;
    if (half == 0) {
        make_vertices(halves->cooking, &surface, halves->cooked);
    } else {
        make_shape(halves->cooking, &surface, halves->cooked);
    }
}

static void cook_mesh(const Cooking *cooking, uint32_t index, Worker *worker) {
    CookedMesh *cooked = &cooking->meshes[index];
    Surface surface = {.scene = &cooking->file->scene,
                       .source = &cooking->file->meshes[index],
                       .settings = cooking->settings,
                       .steps_per_unit = grid_steps_per_unit(cooking->settings->grid),
                       .worker = worker,
                       .points = cooking->points + cooked->shape.points.first};
    faces_group(&surface);
    if (surface.triangle_count == 0) {
        flaws_find(&cooked->flaws, &surface, box_empty());
        return;
    }
    surface_run(&surface, 2, cook_half, &(Halves){cooking, surface, cooked});
}

static void cook_batch(void *context, size_t index, Worker *worker) {
    const Cooking *cooking = context;
    const CookRange batch = cooking->batches.items[index];
    const ArenaMark mark = arena_mark(worker->scratch);
    for (uint32_t mesh = batch.first; mesh < batch.first + batch.count; mesh++) {
        cook_mesh(cooking, mesh, worker);
        arena_rewind(worker->scratch, mark);
    }
}

// Returns the old `*total`.
static uint32_t take(uint32_t *total, uint32_t count) {
    *total += count;
    return *total - count;
}

// Gives each mesh its place in the arrays of points and corners, and its batch.
static void plan(Cooking *cooking, Arena *arena, Arena *scratch) {
    const AseFile *file = cooking->file;
    cooking->meshes = ARENA_ZEROED(scratch, CookedMesh, file->mesh_count);
    uint32_t point_count = 0;
    uint32_t corner_count = 0;
    uint32_t batch_faces = BATCH_FACES;
    for (uint32_t i = 0; i < file->mesh_count; i++) {
        Shape *shape = &cooking->meshes[i].shape;
        shape->corner_width = file->meshes[i].position_count <= UINT16_MAX ? 1 : 2;
        shape->points.first = take(&point_count, file->meshes[i].position_count);
        shape->first_corner = take(&corner_count, 3 * shape->corner_width * file->meshes[i].face_count);
        if (batch_faces >= BATCH_FACES) {
            LIST_PUSH(scratch, &cooking->batches, (CookRange){i, 0});
            batch_faces = 0;
        }
        cooking->batches.items[cooking->batches.count - 1].count++;
        batch_faces += file->meshes[i].face_count + MESH_OVERHEAD_FACES;
    }
    cooking->points = ARENA_ARRAY(arena, CookVec3, point_count);
    cooking->corners = ARENA_ARRAY(arena, uint16_t, corner_count);
}

// Moves a range of an array down to `*total`, closing the gaps that dropped faces and unused positions left.
static uint32_t close_gap(void *array, size_t size, CookRange range, uint32_t *total) {
    const uint32_t first = take(total, range.count);
    if (first != range.first) {
        memmove((char *)array + first * size, (char *)array + range.first * size, range.count * size);
    }
    return first;
}

static CookMesh place_mesh(const CookedMesh *cooked, uint32_t node, Geometry *geometry) {
    CookGeometry *totals = &geometry->totals;
    const uint32_t index_count = 3 * cooked->shape.triangles.count;
    const uint32_t index_size = cooked->vertex_count <= UINT16_MAX ? 2 : 4;
    return (CookMesh){
        .first_vertex = take(&totals->vertex_count, cooked->vertex_count),
        .vertex_count = cooked->vertex_count,
        .first_colour = cooked->has_colours ? take(&totals->colour_count, cooked->vertex_count) : COOK_NONE,
        .first_tangent = cooked->has_tangents ? take(&totals->tangent_count, cooked->vertex_count) : COOK_NONE,
        .index_offset = take(&totals->index_bytes, (index_count * index_size + 3) / 4 * 4),
        .index_count = index_count,
        .index_size = index_size,
        .node = node,
        .draws = {take(&geometry->draw_count, cooked->draw_count), cooked->draw_count},
    };
}

static Shape place_shape(const Cooking *cooking, Shape shape, Geometry *geometry) {
    const CookRange corners = {shape.first_corner, 3 * shape.corner_width * shape.triangles.count};
    shape.points.first = close_gap(cooking->points, sizeof(CookVec3), shape.points, &geometry->point_count);
    shape.first_corner = close_gap(cooking->corners, sizeof(uint16_t), corners, &geometry->corner_count);
    shape.triangles.first = take(&geometry->triangle_count, shape.triangles.count);
    return shape;
}

// Joins the meshes that kept a triangle, and lists their shares of the payload in `encoded`.
static Geometry join(const Cooking *cooking, EncodedMesh *encoded, Arena *arena) {
    const AseFile *file = cooking->file;
    size_t draw_count = 0;
    for (uint32_t i = 0; i < file->mesh_count; i++) {
        draw_count += cooking->meshes[i].draw_count;
    }
    CookMesh *meshes = ARENA_ARRAY(arena, CookMesh, file->mesh_count);
    Shape *shapes = ARENA_ARRAY(arena, Shape, file->mesh_count);
    CookDraw *draws = ARENA_ARRAY(arena, CookDraw, draw_count);
    Geometry geometry = {
        .meshes = meshes, .shapes = shapes, .draws = draws, .points = cooking->points, .corners = cooking->corners};
    for (uint32_t i = 0; i < file->mesh_count; i++) {
        const CookedMesh *cooked = &cooking->meshes[i];
        if (cooked->shape.triangles.count == 0) {
            continue;
        }
        const uint32_t kept = geometry.mesh_count++;
        encoded[kept] = cooked->encoded;
        meshes[kept] = place_mesh(cooked, file->meshes[i].node, &geometry);
        memcpy(draws + meshes[kept].draws.first, cooked->draws, cooked->draw_count * sizeof *draws);
        shapes[kept] = place_shape(cooking, cooked->shape, &geometry);
    }
    geometry.shape_count = geometry.totals.meshes.count = geometry.mesh_count;
    return geometry;
}

Bytes geometry_cook(Geometry *geometry, const AseFile *file, const Settings *settings, Arena *arena, Worker *worker,
                    Diagnostics *diagnostics) {
    Cooking cooking = {file, settings, .results = arena_create_shared(worker->scratch)};
    plan(&cooking, arena, worker->scratch);
    jobs_run(worker, cooking.batches.count, cook_batch, &cooking);
    for (uint32_t i = 0; i < file->mesh_count; i++) {
        flaws_report(&cooking.meshes[i].flaws, file, &file->meshes[i], diagnostics);
    }

    EncodedMesh *encoded = ARENA_ARRAY(worker->scratch, EncodedMesh, file->mesh_count);
    *geometry = join(&cooking, encoded, arena);
    const Bytes payload =
        settings->effort == EFFORT_SUMMARY ? (Bytes){0} : payload_join(geometry, encoded, worker->scratch);
    arena_destroy(cooking.results);
    return payload;
}
