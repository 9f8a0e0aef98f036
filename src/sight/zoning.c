#include "sight/zoning.h"

#include "base/ranking.h"
#include "sight/min_cut.h"

// Besides a room, a group's label may be one of these.
#define LABEL_VOID (COOK_NONE - 1) // behind the walls
#define LABEL_UNKNOWN COOK_NONE    // air, which too few faces bound to say whose

// What a face counts for beside an open border of the same area. With much less, a roofless room would be no room.
#define FACE_WEIGHT 0.75F

enum {
    MOST_ROUNDS = 8
};

// A set of cells, as a node of a union-find forest. Only a root's other members mean anything.
typedef struct Group {
    uint32_t parent;
    uint32_t label;
    float volume;
    float open_area; // as of the start of the round
    bool has_floor, reaches_beyond;
    bool spans_rooms;
} Group;

typedef struct Grouping {
    const Site *site;
    Arena *arena;
    Group *groups; // one for each cell
    uint32_t group_count;
    Bond *borders;
    uint32_t border_count;
    float *room_volumes;
} Grouping;

static uint32_t root_of(const Grouping *grouping, uint32_t group) {
    Group *groups = grouping->groups;
    while (groups[group].parent != group) {
        group = groups[group].parent = groups[groups[group].parent].parent;
    }
    return group;
}

static Group *group_of(const Grouping *grouping, uint32_t cell) {
    return &grouping->groups[root_of(grouping, cell)];
}

static bool is_room(uint32_t label) {
    return label < LABEL_VOID;
}

// Each cell on its own. Faces that look into a cell say that it is air, and the backs of faces that it is void. Air
// and void should meet only at cracks and skies, so the line between them is where it costs the least area.
static Grouping start_grouping(const Site *site, const Partition *partition, Passages passages, Arena *arena) {
    const uint32_t count = partition->cells.count;
    Grouping grouping = {site,
                         arena,
                         ARENA_ZEROED(arena, Group, count),
                         count,
                         ARENA_ARRAY(arena, Bond, passages.count),
                         .border_count = 0};
    float *pulls = ARENA_ARRAY(arena, float, count);
    for (uint32_t i = 0; i < count; i++) {
        // Where two solids stand back to back, each one's face looks into the other.
        const Cell *cell = partition->cells.items[i];
        pulls[i] = cell->backed_area > cell->lined_area / 8 ? -cell->backed_area : cell->lined_area * FACE_WEIGHT;
    }
    for (const Passage *passage = passages.items; passage < LIST_END(&passages); passage++) {
        Group *group = &grouping.groups[passage->from];
        group->open_area += passage->area;
        group->reaches_beyond |= passage->to == 0;
        pulls[passage->from] -= passage->to ? (passage->area - passage->two_way_area) * FACE_WEIGHT : 0;
        if (passage->two_way_area > 0 && passage->from < passage->to) {
            grouping.borders[grouping.border_count++] = (Bond){{passage->from, passage->to}, passage->two_way_area};
        }
    }
    const bool *is_air = min_cut(pulls, count, grouping.borders, grouping.border_count, arena);
    for (uint32_t i = 0; i < count; i++) {
        const Cell *cell = partition->cells.items[i];
        Group *group = &grouping.groups[i];
        group->parent = i;
        group->label = !is_air[i] ? LABEL_VOID : cell->lined_area > group->open_area / 64 ? cell->room : LABEL_UNKNOWN;
        group->volume = cell->volume;
        group->has_floor = cell->has_floor;
    }
    return grouping;
}

// Drops the borders within groups, and adds up those between the same two.
static void gather_borders(Grouping *grouping) {
    uint64_t *keys = ARENA_ARRAY(grouping->arena, uint64_t, grouping->border_count);
    Bond *kept = ARENA_ARRAY(grouping->arena, Bond, grouping->border_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < grouping->border_count; i++) {
        const Bond *border = &grouping->borders[i];
        const uint32_t roots[2] = {root_of(grouping, border->ends[0]), root_of(grouping, border->ends[1])};
        if (roots[0] != roots[1]) {
            kept[count] = (Bond){{min_u32(roots[0], roots[1]), max_u32(roots[0], roots[1])}, border->strength};
            keys[count] = key_of_pair(kept[count].ends[0], kept[count].ends[1]);
            count++;
            grouping->groups[roots[0]].open_area = grouping->groups[roots[1]].open_area = 0;
        }
    }
    const uint32_t *order = rank_keys(keys, count, grouping->arena);
    grouping->border_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Bond *border = &kept[order[i]];
        if (i == 0 || keys[order[i]] != keys[order[i - 1]]) {
            grouping->borders[grouping->border_count++] = (Bond){{border->ends[0], border->ends[1]}, 0};
        }
        grouping->borders[grouping->border_count - 1].strength += border->strength;
        grouping->groups[border->ends[0]].open_area += border->strength;
        grouping->groups[border->ends[1]].open_area += border->strength;
    }
}

// Says whether `group` should become part of `other`, and take its label. `area` is that of their border.
typedef bool Rule(const Grouping *grouping, const Group *group, const Group *other, float area);

static void join(Group *group, Group *other) {
    other->volume += group->volume;
    other->open_area += group->open_area;
    other->has_floor |= group->has_floor;
    other->reaches_beyond |= group->reaches_beyond;
    other->spans_rooms |= group->spans_rooms || group->label != other->label;
    group->parent = other->parent;
}

// Joins groups across their widest borders first, until the rule allows no more.
static void apply_rule(Grouping *grouping, Rule *rule) {
    bool changed = true;
    for (int round = 0; round < MOST_ROUNDS && changed; round++) {
        const ArenaMark mark = arena_mark(grouping->arena);
        changed = false;
        uint64_t *keys = ARENA_ARRAY(grouping->arena, uint64_t, grouping->border_count);
        for (uint32_t i = 0; i < grouping->border_count; i++) {
            keys[i] = key_of_size(grouping->borders[i].strength);
        }
        const uint32_t *order = rank_keys(keys, grouping->border_count, grouping->arena);
        for (uint32_t i = 0; i < grouping->border_count; i++) {
            const Bond *border = &grouping->borders[order[i]];
            Group *groups[2] = {group_of(grouping, border->ends[0]), group_of(grouping, border->ends[1])};
            for (int side = 0; side < 2 && groups[0] != groups[1]; side++) {
                if (rule(grouping, groups[side], groups[!side], border->strength)) {
                    join(groups[side], groups[!side]);
                    changed = true;
                    break;
                }
            }
        }
        gather_borders(grouping);
        arena_rewind(grouping->arena, mark);
    }
}

static bool spreads_label(const Grouping *grouping, const Group *group, const Group *other, float area) {
    (void)grouping, (void)area;
    return group->label == other->label || (group->label == LABEL_UNKNOWN && other->label != LABEL_VOID);
}

// A scrap of one room's air that opens mostly on another's, as around a pipe that comes through the wall.
static bool is_scrap(const Grouping *grouping, const Group *group, const Group *other, float area) {
    if (!is_room(group->label) || !is_room(other->label)) {
        return false;
    }
    return group->label == other->label ||
           (group->volume < min_float(other->volume, grouping->room_volumes[group->label] / 16) &&
            area > group->open_area / 3);
}

static bool is_air_too(const Grouping *grouping, const Group *group, const Group *other, float area) {
    if (!is_room(group->label) || !is_room(other->label)) {
        return false;
    }
    const float crack =
        min_float(site_size_at(grouping->site, group->label), site_size_at(grouping->site, other->label)) / 256;
    return area > crack * crack;
}

// Two parts of a room stay apart when both are of some size, and the way between them is narrow for that size.
static bool is_same_space(const Grouping *grouping, const Group *group, const Group *other, float area) {
    const double small = grouping->site->room_size / 48;
    const double volume = min_float(group->volume, other->volume);
    const double wide = 0.7 * area;
    return group->label == other->label &&
           (!is_room(group->label) || volume < small * small * small || wide * wide * wide > volume * volume);
}

// Gives each cell the room whose air it is, or LABEL_VOID.
static const uint32_t *label_cells(Grouping *grouping) {
    apply_rule(grouping, spreads_label);
    grouping->room_volumes = ARENA_ZEROED(grouping->arena, float, grouping->site->world.room_count);
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        const Group *group = &grouping->groups[i];
        if (group->parent == i && is_room(group->label)) {
            // A sky box would otherwise make a scrap of the room that holds it.
            const float size = site_size_at(grouping->site, group->label);
            float *volume = &grouping->room_volumes[group->label];
            *volume = min_float(*volume + group->volume, size * size * size);
        }
    }
    apply_rule(grouping, is_scrap);
    uint32_t *labels = ARENA_ARRAY(grouping->arena, uint32_t, grouping->group_count);
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        const uint32_t label = group_of(grouping, i)->label;
        labels[i] = is_room(label) ? label : LABEL_VOID;
    }
    return labels;
}

// Whether someone could be in each cell. Air is not lived in when it has no floor, as around a house with thick walls;
// or when it is only a sliver; or when it is shut off while other air of its room leads on, as between a house and its
// sky box.
static const bool *find_lived_in(Grouping *grouping, const uint32_t *labels) {
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        grouping->groups[i].spans_rooms = false;
    }
    apply_rule(grouping, is_air_too);
    bool any_floor = false;
    bool *leads_on = ARENA_ZEROED(grouping->arena, bool, grouping->site->world.room_count);
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        const Group *group = group_of(grouping, i);
        if (is_room(labels[i]) && group->has_floor) {
            any_floor = true;
            leads_on[labels[i]] |= group->spans_rooms && group->volume > grouping->room_volumes[labels[i]] / 16;
        }
    }
    bool *is_lived_in = ARENA_ARRAY(grouping->arena, bool, grouping->group_count);
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        const Group *group = group_of(grouping, i);
        const uint32_t room = labels[i];
        is_lived_in[i] = is_room(room) && (group->has_floor || !any_floor) && (group->spans_rooms || !leads_on[room]) &&
                         group->volume > grouping->room_volumes[room] / 16;
    }
    return is_lived_in;
}

// Numbers the groups that can be seen into from where people are. The others are left to the outside.
static Zoning number_zones(const Grouping *grouping, Passages passages, const bool *is_lived_in, Arena *arena) {
    const uint32_t count = grouping->group_count;
    uint32_t *group_zones = ARENA_ZEROED(grouping->arena, uint32_t, count);
    uint32_t *zone_rooms = ARENA_ARRAY(arena, uint32_t, count + 1);
    uint32_t zone_count = 0;
    zone_rooms[zone_count++] = COOK_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t root = root_of(grouping, i);
        if (is_lived_in[i] && group_zones[root] == COOK_ZONE_OUTSIDE) {
            zone_rooms[zone_count] = grouping->groups[root].label;
            group_zones[root] = zone_count++;
        }
    }
    for (uint32_t round = 0, before = 0; round < MOST_ROUNDS && before < zone_count; round++) {
        before = zone_count;
        for (const Passage *passage = passages.items; passage < LIST_END(&passages); passage++) {
            const uint32_t root = root_of(grouping, passage->to);
            const Group *to = &grouping->groups[root];
            if (root && group_zones[root] == COOK_ZONE_OUTSIDE && (is_room(to->label) || !to->reaches_beyond) &&
                group_zones[root_of(grouping, passage->from)] != COOK_ZONE_OUTSIDE) {
                zone_rooms[zone_count] = COOK_NONE;
                group_zones[root] = zone_count++;
            }
        }
    }
    uint32_t *cell_zones = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        cell_zones[i] = group_zones[root_of(grouping, i)];
    }
    return (Zoning){cell_zones, zone_rooms, zone_count};
}

Zoning zoning_find(const Site *site, const Partition *partition, Passages passages, Arena *arena, Arena *scratch) {
    Grouping zones = start_grouping(site, partition, passages, scratch);
    Grouping rooms = zones;
    rooms.groups = arena_copy(scratch, zones.groups, zones.group_count, sizeof(Group));
    rooms.borders = arena_copy(scratch, zones.borders, zones.border_count, sizeof(Bond));
    const uint32_t *labels = label_cells(&rooms);
    const bool *is_lived_in = find_lived_in(&rooms, labels);
    for (uint32_t i = 0; i < zones.group_count; i++) {
        zones.groups[i].label = labels[i];
    }
    apply_rule(&zones, is_same_space);
    return number_zones(&zones, passages, is_lived_in, arena);
}
