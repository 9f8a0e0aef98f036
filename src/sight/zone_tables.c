// The zones, the tree that finds them, and what can be hit in each or slipped through.
#include "sight/air.h"

#include "base/ranking.h"
#include "runtime/places.h"

enum {
    MOST_ZONES_OF_A_CRACK = 16
};

typedef LIST(CookSplit) Splits;

// Returns the child that stands for a node. A split with one zone on both sides is left out.
static uint32_t prune(const Air *air, const CellNode *node, Splits *splits) {
    if (node->cell) {
        return COOK_CHILD_IS_ZONE | air_zone(air, node->cell->index);
    }
    const uint32_t below = prune(air, node->children[BELOW], splits);
    const uint32_t above = prune(air, node->children[ABOVE], splits);
    if (below == above) {
        return below;
    }
    LIST_PUSH(air->arena, splits,
              (CookSplit){vec3d_rounded(node->plane.normal), (float)node->plane.distance, {below, above}});
    return splits->count - 1;
}

static void write_splits(const Air *air) {
    Build *build = air->site->build;
    Splits splits = {0};
    const uint32_t root = prune(air, air->partition.root, &splits);
    if (splits.count == 0) {
        return;
    }
    CookSplit *ordered = build->tables.splits.items = ARENA_ARRAY(build->arena, CookSplit, splits.count);
    uint32_t count = 0;
    ordered[count++] = splits.items[root];
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t *child = ordered[i].children; child < ordered[i].children + 2; child++) {
            if (!(*child & COOK_CHILD_IS_ZONE)) {
                ordered[count] = splits.items[*child];
                *child = count++;
            }
        }
    }
    build->tables.splits.count = build->tables.splits.capacity = count;
}

typedef struct Sightings {
    LIST(uint64_t) keys; // the zone, then the object
    LIST(CookBox) boxes;
} Sightings;

static void add_sighting(const Air *air, Sightings *sightings, uint32_t zone, CookContent content) {
    if (zone != COOK_ZONE_OUTSIDE) {
        LIST_PUSH(air->arena, &sightings->keys, key_of_pair(zone, content.object));
        LIST_PUSH(air->arena, &sightings->boxes, content.box);
    }
}

// An object that is not part of the building is in every zone that its volume touches.
static void add_loose_objects(const Air *air, Sightings *sightings) {
    const CookWorld world = air->site->world;
    uint32_t *stack = ARENA_ARRAY(air->arena, uint32_t, world.split_count + 1);
    for (uint32_t object = 0; object < world.object_count; object++) {
        if (!air->structure[object]) {
            const CookVolume volume = world.objects[object].volume;
            ZoneSearch search = cook_search_zones(&world, volume, 2 * air->site->tolerance, stack);
            for (uint32_t zone, last = COOK_NONE; (zone = cook_zone_search_next(&search)) != COOK_NONE; last = zone) {
                if (zone != last) {
                    add_sighting(air, sightings, zone, (CookContent){object, volume.box});
                }
            }
        }
    }
}

static void write_contents(const Air *air) {
    Sightings sightings = {0};
    for (uint32_t index = 0; index < air->partition.cells.count; index++) {
        const Cell *cell = air->partition.cells.items[index];
        for (uint32_t i = 0; i < cell->content_count; i++) {
            add_sighting(air, &sightings, air_zone(air, index), cell->contents[i]);
        }
    }
    add_loose_objects(air, &sightings);

    Build *build = air->site->build;
    Tables *tables = &build->tables;
    const uint64_t *keys = sightings.keys.items;
    const uint32_t *order = rank_keys(keys, sightings.keys.count, air->arena);
    for (uint32_t i = 0; i < sightings.keys.count;) {
        const uint64_t key = keys[order[i]];
        CookBox box = box_empty();
        for (; i < sightings.keys.count && keys[order[i]] == key; i++) {
            box = box_union(box, sightings.boxes.items[order[i]]);
        }
        CookRange *range = &tables->zones.items[key >> 32].contents;
        range->first = tables->contents.count - range->count++;
        LIST_PUSH(build->arena, &tables->contents, (CookContent){(uint32_t)key, box_grown(box, air->site->tolerance)});
    }
}

typedef LIST(uint64_t) Keys;

// Lists a crack for each zone that it touches. One that runs through a great many is listed once, for the outside.
static void add_crack_keys(const Air *air, ZoneSearch search, uint32_t crack, Keys *keys) {
    const uint32_t first = keys->count;
    for (uint32_t zone; (zone = cook_zone_search_next(&search)) != COOK_NONE;) {
        bool is_new = zone != COOK_ZONE_OUTSIDE;
        for (uint32_t i = first; i < keys->count; i++) {
            is_new &= keys->items[i] != key_of_pair(zone, crack);
        }
        if (is_new && keys->count - first == MOST_ZONES_OF_A_CRACK) {
            keys->count = first;
            LIST_PUSH(air->arena, keys, key_of_pair(COOK_ZONE_OUTSIDE, crack));
            return;
        }
        if (is_new) {
            LIST_PUSH(air->arena, keys, key_of_pair(zone, crack));
        }
    }
}

static void write_cracks(const Air *air) {
    Build *build = air->site->build;
    const CookWorld world = air->site->world;
    uint32_t *stack = ARENA_ARRAY(air->arena, uint32_t, world.split_count + 1);
    const float margin = 2 * cracks_widest(air->site);
    Keys keys = {0}; // the zone, then the crack
    for (uint32_t i = 0; i < air->cracks.count; i++) {
        const CookVec3 *ends = air->cracks.items[i].ends;
        add_crack_keys(air, cook_search_zones_along(&world, ends[0], ends[1], margin, stack), i, &keys);
    }
    const uint32_t *order = rank_keys(keys.items, keys.count, air->arena);
    for (uint32_t i = 0; i < keys.count; i++) {
        CookCrack crack = air->cracks.items[(uint32_t)keys.items[order[i]]];
        crack.zone = (uint32_t)(keys.items[order[i]] >> 32);
        LIST_PUSH(build->arena, &build->tables.cracks, crack);
    }
}

void air_write_zones(const Air *air) {
    Build *build = air->site->build;
    for (uint32_t zone = COOK_ZONE_OUTSIDE + 1; zone < air->zoning.zone_count; zone++) {
        LIST_PUSH(build->arena, &build->tables.zones, (CookZone){.room = air->zoning.zone_rooms[zone]});
    }
    write_splits(air);
}

void air_write_contents(const Air *air) {
    write_contents(air);
    write_cracks(air);
}
