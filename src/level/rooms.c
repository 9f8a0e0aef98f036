#include "level/rooms.h"

#include "base/vector.h"

static void add_geometry(Build *build, const Asset *asset) {
    Tables *tables = &build->tables;
    const Geometry *geometry = &asset->geometry;
    CookGeometry totals = geometry->totals;
    totals.meshes = (CookRange){tables->meshes.count, geometry->mesh_count};
    LIST_PUSH(build->arena, &tables->geometries, totals);
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        CookMesh mesh = geometry->meshes[i];
        mesh.draws.first += tables->draws.count;
        LIST_PUSH(build->arena, &tables->meshes, mesh);
    }
    for (uint32_t i = 0; i < geometry->draw_count; i++) {
        CookDraw draw = geometry->draws[i];
        draw.material = asset->materials[draw.material];
        LIST_PUSH(build->arena, &tables->draws, draw);
    }
}

static CookVolume volume_of(const Build *build, const CookBounds *bounds) {
    return (CookVolume){bounds->box, bounds_sphere(bounds, build->settings->sphere)};
}

static void add_own_objects(Build *build, uint32_t room) {
    const Asset *asset = &build->assets.items[room];
    const Geometry *geometry = &asset->geometry;
    for (uint32_t i = 0; i < geometry->mesh_count; i++) {
        const Shape *shape = &geometry->shapes[i];
        const CookObject object = {
            .name = build_string(build, ase_text(&asset->scene, asset->scene.nodes[geometry->meshes[i].node].name)),
            .room = room,
            .geometry = room,
            .meshes = {build->tables.geometries.items[room].meshes.first + i, 1},
            .instance = COOK_NONE,
            .triangle_count = shape->triangles.count,
            .bounds = shape->measure.bounds,
            .volume = volume_of(build, &shape->measure.bounds),
        };
        LIST_PUSH(build->arena, &build->tables.objects, object);
        LIST_PUSH(build->arena, &build->clouds,
                  (Cloud){geometry->points + shape->points.first, shape->points.count, NULL, shape->measure});
    }
}

// Returns the room's part of `clouds`.
static CookRange add_room(Build *build, uint32_t index) {
    Tables *tables = &build->tables;
    const WorldRoom *source = &build->world.rooms.items[index];
    const char *path = build->assets.items[index].path;
    const uint32_t first_cloud = build->clouds.count;
    CookRoom room = {.objects.first = tables->objects.count, .doors.first = tables->doors.count};
    room.id = build_string(build, source->id);
    room.file = path ? build_string(build, finder_stored_path(build->finder, path)) : 0;
    room.properties = build_properties(build, &source->properties);

    add_own_objects(build, index);
    room.objects.count = tables->objects.count - room.objects.first;
    for (uint32_t i = room.objects.first; i < tables->objects.count; i++) {
        room.triangle_count += tables->objects.items[i].triangle_count;
    }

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
    for (uint32_t i = 0; i < build->assets.count; i++) {
        add_geometry(build, &build->assets.items[i]);
    }
    const uint32_t room_count = build->world.rooms.count;
    CookRange *clouds = ARENA_ARRAY(build->arena, CookRange, room_count + 1);
    for (uint32_t i = 0; i < room_count; i++) {
        clouds[i + 1] = add_room(build, i);
    }
    clouds[0] = (CookRange){0, build->clouds.count};
    jobs_run(build->worker, room_count + 1, measure, &(BoundsJobs){build, clouds});
}

// The radius about `centre` that holds all of `inner`, rounded up.
static float radius_to_hold(CookVec3 centre, CookSphere inner) {
    const double x = (double)inner.centre.x - centre.x;
    const double y = (double)inner.centre.y - centre.y;
    const double z = (double)inner.centre.z - centre.z;
    return nextafterf((float)(sqrt(x * x + y * y + z * z) + inner.radius), INFINITY);
}

static bool sphere_equal(CookSphere a, CookSphere b) {
    return vec3_equal(a.centre, b.centre) && a.radius == b.radius;
}

void rooms_enclose_objects(Build *build) {
    for (uint32_t index = 0; index < build->tables.rooms.count; index++) {
        CookRoom *room = &build->tables.rooms.items[index];
        room->volume = volume_of(build, &room->bounds);
        CookSphere *sphere = &room->volume.sphere;
        for (uint32_t i = 0; i < room->objects.count; i++) {
            const CookObject *object = &build->tables.objects.items[room->objects.first + i];
            room->volume.box = box_union(room->volume.box, object->volume.box);
            // The room's own sphere already holds the vertices of an object that stays within its bounds.
            if (!sphere_equal(object->volume.sphere, volume_of(build, &object->bounds).sphere)) {
                sphere->radius = max_float(sphere->radius, radius_to_hold(sphere->centre, object->volume.sphere));
            }
        }
    }
}
