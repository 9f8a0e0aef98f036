#include "sight/sight.h"

#include "sight/air.h"
#include "sight/box_tree.h"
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
static bool is_disputed(const Site *site, uint32_t room, const CookVec3 corners[3]) {
    const CookBox own = site->world.rooms[room].volume.box;
    CookBox column = box_with_point(box_with_point((CookBox){corners[0], corners[0]}, corners[1]), corners[2]);
    column.max = vec3_add(column.max, vec3_scale(site->up, box_diagonal(own)));
    BoxSearch search = search_rooms(&site->world, box_grown(box_intersection(column, own), -site->tolerance));
    uint32_t other = box_search_next(&search);
    other = other == room ? box_search_next(&search) : other;
    return other != COOK_NONE;
}

static void write_floors(const Site *site, const Facet *const *structure) {
    Build *build = site->build;
    for (uint32_t object = 0; object < site->world.object_count; object++) {
        const CookObject *record = &site->world.objects[object];
        for (uint32_t i = 0; structure[object] && i < record->triangle_count; i++) {
            const CookVec3 *corners = structure[object][i].corners;
            const CookVec3 normal =
                vec3_normalise(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
            const bool faces_up = site_is_floor(site, normal) ||
                                  (structure[object][i].two_sided && site_is_floor(site, vec3_scale(normal, -1)));
            if (faces_up && is_disputed(site, record->room, corners)) {
                LIST_PUSH(build->arena, &build->tables.floors,
                          (CookFloor){record->room, {corners[0], corners[1], corners[2]}});
            }
        }
    }
}

void sight_find(Build *build) {
    Arena *arena = arena_create_shared(build->arena);
    write_room_tree(build, arena);
    LIST_PUSH(build->arena, &build->tables.zones, (CookZone){.room = COOK_NONE});
    const Site site = site_of(build);
    // A lone room has nothing to hide from. Lengths past these would overflow when multiplied together.
    if (site.world.room_count > 1 && site.room_size > 1e-9F && box_diagonal(site.world.room_nodes->box) < 1e11F) {
        Air air = {&site, arena, structure_find(&site, arena), .passages = {0}};
        air.partition = cells_build(&site, air.structure, arena);
        air.passages = passages_find(&site, &air.partition, arena);
        air.zoning = zoning_find(&site, &air.partition, air.passages, arena);
        air_write_zones(&air);
        air_write_openings(&air);
        air_write_portals(&air);
        write_floors(&site, air.structure);
    }
    arena_destroy(arena);
}
