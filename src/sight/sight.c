#include "sight/sight.h"

#include "sight/air.h"
#include "sight/door_checks.h"
#include "sight/structure.h"

static void write_room_tree(Build *build, Arena *arena) {
    Tables *tables = &build->tables;
    CookBox *boxes = ARENA_ARRAY(arena, CookBox, tables->rooms.count);
    for (uint32_t room = 0; room < tables->rooms.count; room++) {
        boxes[room] = tables->rooms.items[room].volume.box;
    }
    const BoxTree tree = box_tree_build(boxes, tables->rooms.count, build->arena);
    tables->room_nodes.items = tree.nodes;
    tables->room_nodes.count = tables->room_nodes.capacity = tree.count;
}

// Whether a point above the triangle, and in its room's box, can be well inside another room's box too.
static bool is_disputed(const Site *site, uint32_t room, const Facet *facet) {
    const CookBox own = site->world.rooms[room].volume.box;
    CookBox column = facet_box(facet);
    column.max = vec3_add(column.max, vec3_scale(site->up, box_diagonal(own)));
    BoxSearch search = search_rooms(&site->world, box_intersection(column, box_grown(own, -site->tolerance)));
    const uint32_t first = box_search_next(&search);
    return (first == room ? box_search_next(&search) : first) != COOK_NONE;
}

static void write_floors(const Site *site, const Facet *const *structure) {
    Build *build = site->build;
    for (uint32_t object = 0; object < site->world.object_count; object++) {
        const CookObject *record = &site->world.objects[object];
        for (uint32_t i = 0; structure[object] && i < record->triangle_count; i++) {
            const Facet *facet = &structure[object][i];
            const CookVec3 normal = vec3_normalise(facet_area(facet));
            const bool faces_up =
                site_is_floor(site, normal) || (facet->two_sided && site_is_floor(site, vec3_scale(normal, -1)));
            if (faces_up && is_disputed(site, record->room, facet)) {
                const CookVec3 *corners = facet->corners;
                LIST_PUSH(build->arena, &build->tables.floors,
                          (CookFloor){record->room, {corners[0], corners[1], corners[2]}});
            }
        }
    }
}

// Each of these two steps does at once what needs nothing of each other.
static void find_zones_or_cracks(void *context, size_t index, Worker *worker) {
    Air *air = context;
    if (index == 0) {
        air->zoning = zoning_find(air->site, &air->partition, air->passages, air->arena, worker->scratch);
        air_write_zones(air);
        air_write_openings(air);
    } else {
        air->cracks = cracks_find(air->site, air->structure, worker, air->arena);
    }
}

static void finish_air(void *context, size_t index, Worker *worker) {
    const Air *air = context;
    const Build *build = air->site->build;
    if (index == 0) {
        air_write_portals(air);
    } else if (index == 1) {
        air_write_contents(air);
    } else if (build->settings->effort != EFFORT_SUMMARY && !diagnostics_fatal(build->diagnostics)) {
        // A summary has read no image, so it cannot tell a window from a wall. After a fatal error a wall may be
        // missing.
        door_checks_run(air->site, air->structure, worker, air->arena);
    }
}

static void survey_air(Site *site, const Facet *const *structure, Arena *parent) {
    Worker *worker = site->build->worker;
    Air air = {site, arena_create_shared(parent), structure, .passages = {0}};
    air.partition = cells_build(site, structure, worker, air.arena);
    air.passages = passages_find(site, &air.partition, worker, air.arena);
    jobs_run(worker, 2, find_zones_or_cracks, &air);
    site->world = build_world(site->build);
    jobs_run(worker, 3, finish_air, &air);
}

void sight_find(Build *build) {
    Arena *arena = arena_create(build->arena);
    write_room_tree(build, arena);
    LIST_PUSH(build->arena, &build->tables.zones, (CookZone){.room = COOK_NONE});
    Site site = site_of(build);
    // A lone room has nothing to hide from, so all of it is left to the outside.
    if (site.world.room_count > 1 && site.is_measurable) {
        const Facet *const *structure = structure_find(&site, arena);
        write_floors(&site, structure);
        survey_air(&site, structure, arena);
    }
    arena_destroy(arena);
}
