#include "sight/sight.h"

#include "sight/air.h"
#include "sight/door_checks.h"
#include "sight/kept.h"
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
    if (index == 0) {
        air_write_portals(air);
    } else if (index == 1) {
        air_write_contents(air);
    } else if (air->findings) {
        door_checks_run(air->site, air->structure, worker, air->arena, air->findings);
    }
}

static void survey_air(Site *site, Diagnostics *findings, Arena *arena) {
    Worker *worker = site->build->worker;
    Air air = {site, arena_create_shared(arena), structure_find(site, arena), findings, .passages = {0}};
    write_floors(site, air.structure);
    air.partition = cells_build(site, air.structure, worker, air.arena);
    air.passages = passages_find(site, &air.partition, worker, air.arena);
    jobs_run(worker, 2, find_zones_or_cracks, &air);
    site->world = build_world(site->build);
    jobs_run(worker, 3, finish_air, &air);
}

static void fetch_or_survey(Site *site, Arena *arena) {
    Build *build = site->build;
    // A summary has read no image, so it cannot tell a window from a wall. After a fatal error a wall may be missing.
    const bool checks_doors = build->settings->effort != EFFORT_SUMMARY && !diagnostics_fatal(build->diagnostics);
    const CacheKey key = build->settings->cache ? kept_key(build, checks_doors, arena) : (CacheKey){0};
    if (!kept_fetch(build, &key)) {
        Diagnostics findings = {.arena = build->arena};
        survey_air(site, checks_doors ? &findings : NULL, arena);
        kept_store(build, &key, &findings);
        diagnostics_merge(build->diagnostics, &findings);
    }
}

void sight_find(Build *build) {
    Arena *arena = arena_create(build->arena);
    write_room_tree(build, arena);
    LIST_PUSH(build->arena, &build->tables.zones, (CookZone){.room = COOK_NONE});
    Site site = site_of(build);
    // A lone room has nothing to hide from, so all of it is left to the outside.
    if (site.world.room_count > 1 && site.is_measurable) {
        fetch_or_survey(&site, arena);
    }
    arena_destroy(arena);
}
