#include "level/rooms.h"

#include "level/hierarchy.h"
#include "level/materials.h"
#include "level/objects.h"
#include "runtime/transform.h"

static void give_mesh_to_node(CookNode *node, const CookBounds *bounds) {
    CookVolume volume = {bounds->box, bounds->minimal};
    if (node->flags & COOK_NODE_HAS_MESH) {
        volume = volume_union(volume, (CookVolume){node->box, node->sphere});
    }
    node->box = volume.box;
    node->sphere = volume.sphere;
    node->flags |= COOK_NODE_HAS_MESH;
}

static void add_geometry(Build *build, const Asset *asset, const WorldObjects *objects) {
    Tables *tables = &build->tables;
    const ArenaMark mark = arena_mark(build->worker->scratch);
    const uint32_t first_node = tables->nodes.count;
    const uint32_t *places = hierarchy_add(build, asset, objects);
    const Geometry *geometry = &asset->geometry;
    CookGeometry totals = geometry->totals;
    totals.meshes = (CookRange){tables->meshes.count, geometry->mesh_count};
    LIST_PUSH(build->arena, &tables->geometries, totals);
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        CookMesh mesh = geometry->meshes[i];
        mesh.draws = materials_add_draws(build, asset, mesh.draws);
        mesh.node = places[mesh.node];
        give_mesh_to_node(&tables->nodes.items[first_node + mesh.node], &geometry->shapes[i].measure.bounds);
        LIST_PUSH(build->arena, &tables->meshes, mesh);
    }
    arena_rewind(build->worker->scratch, mark);
}

static CookString stored_file(Build *build, const Asset *asset) {
    return asset->path ? build_string(build, finder_stored_path(build->finder, asset->path)) : 0;
}

static void add_model(Build *build, uint32_t index) {
    const WorldModel *source = &build->world.models.items[index];
    const Asset *asset = &build->assets.items[build->world.rooms.count + index];
    add_geometry(build, asset, &source->objects);
    Cloud *clouds = ARENA_ARRAY(build->worker->scratch, Cloud, asset->geometry.mesh_count);
    for (uint32_t i = 0; i < asset->geometry.mesh_count; i++) {
        clouds[i] = cloud_of_mesh(&asset->geometry, i);
    }
    CookModel model = {.id = build_string(build, source->id),
                       .bounds = clouds_bounds(clouds, asset->geometry.mesh_count)};
    model.file = stored_file(build, asset);
    LIST_PUSH(build->arena, &build->tables.models, model);
}

static uint32_t count_triangles(Build *build, const WorldRoom *source, CookRange objects) {
    uint64_t count = 0;
    for (uint32_t i = objects.first; i < objects.first + objects.count; i++) {
        count += build->tables.objects.items[i].triangle_count;
    }
    if (count > UINT32_MAX) {
        report(build->diagnostics, CODE_LIMIT_EXCEEDED, (Place){build->world.path, source->line}, source->id,
               "room '%s' has more than %u triangles with its instances; place fewer", source->id, UINT32_MAX);
    }
    return (uint32_t)count;
}

// Returns the room's part of `clouds`.
static CookRange add_room(Build *build, uint32_t index) {
    Tables *tables = &build->tables;
    const WorldRoom *source = &build->world.rooms.items[index];
    const uint32_t first_cloud = build->clouds.count;
    CookRoom room = {.objects.first = tables->objects.count, .doors.first = tables->doors.count};
    room.id = build_string(build, source->id);
    room.file = stored_file(build, &build->assets.items[index]);
    room.properties = build_properties(build, &source->properties);

    objects_add(build, index);
    room.objects.count = tables->objects.count - room.objects.first;
    room.triangle_count = count_triangles(build, source, room.objects);

    const CookRange doors = build->graph.room_doors[index];
    room.doors.count = doors.count;
    for (uint32_t i = 0; i < doors.count; i++) {
        const GraphDoor *door = &build->graph.doors[doors.first + i];
        const CookDoor record = {door->to, build_properties(build, &door->source->properties)};
        LIST_PUSH(build->arena, &tables->doors, record);
    }
    LIST_PUSH(build->arena, &tables->rooms, room);
    return (CookRange){first_cloud, build->clouds.count - first_cloud};
}

typedef struct BoundsJobs {
    Build *build;
    const CookRange *clouds; // those of the whole level, then of each room
} BoundsJobs;

static void measure(void *context, size_t index, Worker *worker) {
    (void)worker;
    const BoundsJobs *jobs = context;
    const Tables *tables = &jobs->build->tables;
    const CookRange clouds = jobs->clouds[index];
    CookBounds *bounds = index ? &tables->rooms.items[index - 1].bounds : &tables->summary.items->bounds;
    if (clouds.count) {
        *bounds = clouds_bounds(jobs->build->clouds.items + clouds.first, clouds.count);
    }
}

void rooms_assemble(Build *build) {
    const CookSummary summary = {
        .axes = build->settings->axes,
        .sphere_kind = build->settings->sphere,
        .depth = build->world.depth,
        .properties = build_properties(build, &build->world.properties),
    };
    LIST_PUSH(build->arena, &build->tables.summary, summary);
    const uint32_t room_count = build->world.rooms.count;
    for (uint32_t i = 0; i < room_count; i++) {
        add_geometry(build, &build->assets.items[i], &build->world.rooms.items[i].objects);
    }
    for (uint32_t i = 0; i < build->world.models.count; i++) {
        add_model(build, i);
    }
    CookRange *clouds = ARENA_ARRAY(build->arena, CookRange, room_count + 1);
    for (uint32_t i = 0; i < room_count; i++) {
        clouds[i + 1] = add_room(build, i);
    }
    objects_bound(build);
    clouds[0] = (CookRange){0, build->clouds.count};
    jobs_run(build->worker, room_count + 1, measure, &(BoundsJobs){build, clouds});
}

static bool sphere_equal(CookSphere a, CookSphere b) {
    return vec3_equal(a.centre, b.centre) && a.radius == b.radius;
}

void rooms_enclose_objects(Build *build) {
    for (uint32_t index = 0; index < build->tables.rooms.count; index++) {
        CookRoom *room = &build->tables.rooms.items[index];
        room->volume = culling_volume(build, &room->bounds);
        CookSphere *sphere = &room->volume.sphere;
        for (uint32_t i = 0; i < room->objects.count; i++) {
            const CookObject *object = &build->tables.objects.items[room->objects.first + i];
            room->volume.box = box_union(room->volume.box, object->volume.box);
            // The room's own sphere already holds the vertices of an object that stays within its bounds.
            if (!sphere_equal(object->volume.sphere, culling_volume(build, &object->bounds).sphere)) {
                sphere->radius = max_float(sphere->radius, radius_to_hold(sphere->centre, object->volume.sphere));
            }
        }
    }
}
