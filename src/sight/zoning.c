#include "sight/zoning.h"

#include "sight/ranking.h"

// Besides a room, a group's label may be one of these.
#define LABEL_VOID (COOK_NONE - 1) // behind the walls
#define LABEL_UNKNOWN COOK_NONE    // too few faces bound it to tell

enum {
    MOST_ROUNDS = 8
};

// A set of cells, as a node of a union-find forest. Only a root's other members mean anything.
typedef struct Group {
    uint32_t parent;
    uint32_t label;
    float evidence; // the area of the faces that speak for its label, less that of those against
    float volume;
    float exit_area; // as of the start of the round
    bool has_floor, reaches_beyond;
} Group;

// What two groups have between them.
typedef struct Border {
    uint32_t groups[2];
    float areas[2]; // that sight can leave each by
    float two_way_area;
} Border;

typedef struct Grouping {
    const Site *site;
    Arena *arena;
    Group *groups; // one for each cell
    uint32_t group_count;
    Border *borders;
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

// Each cell on its own. Faces that look into it say that it is air, and the backs of faces that it is void.
static Grouping start_grouping(const Site *site, const Partition *partition, Passages passages, Arena *arena) {
    const uint32_t count = partition->cells.count;
    Grouping grouping = {site,
                         arena,
                         ARENA_ZEROED(arena, Group, count),
                         count,
                         ARENA_ARRAY(arena, Border, passages.count),
                         .border_count = 0};
    for (const Passage *passage = passages.items; passage < passages.items + passages.count; passage++) {
        Group *group = &grouping.groups[passage->from];
        group->exit_area += passage->area;
        group->reaches_beyond |= passage->to == 0;
        group->evidence -= passage->to ? passage->area - passage->two_way_area : 0;
        if (passage->two_way_area > 0 && passage->from < passage->to) {
            const float area = passage->two_way_area;
            grouping.borders[grouping.border_count++] = (Border){{passage->from, passage->to}, {area, area}, area};
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const Cell *cell = partition->cells.items[i];
        Group *group = &grouping.groups[i];
        const float balance = group->evidence + cell->lined_area;
        const bool is_known = fabsf(balance) > group->exit_area / 64;
        group->parent = i;
        group->label = !is_known ? LABEL_UNKNOWN : balance > 0 ? cell->room : LABEL_VOID;
        group->evidence = is_known ? fabsf(balance) : 0;
        group->volume = cell->volume;
        group->has_floor = cell->has_floor;
    }
    return grouping;
}

// Drops the borders within groups, and adds up those between the same two.
static void gather_borders(Grouping *grouping) {
    uint64_t *keys = ARENA_ARRAY(grouping->arena, uint64_t, grouping->border_count);
    Border *kept = ARENA_ARRAY(grouping->arena, Border, grouping->border_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < grouping->border_count; i++) {
        const Border *border = &grouping->borders[i];
        const uint32_t roots[2] = {root_of(grouping, border->groups[0]), root_of(grouping, border->groups[1])};
        const int low = roots[1] < roots[0];
        if (roots[0] != roots[1]) {
            keys[count] = key_of_pair(roots[low], roots[!low]);
            kept[count++] =
                (Border){{roots[low], roots[!low]}, {border->areas[low], border->areas[!low]}, border->two_way_area};
            grouping->groups[roots[0]].exit_area = grouping->groups[roots[1]].exit_area = 0;
        }
    }
    const uint32_t *order = rank_keys(keys, count, grouping->arena);
    grouping->border_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Border *border = &kept[order[i]];
        if (i == 0 || keys[order[i]] != keys[order[i - 1]]) {
            grouping->borders[grouping->border_count++] = (Border){{border->groups[0], border->groups[1]}, {0, 0}, 0};
        }
        Border *sum = &grouping->borders[grouping->border_count - 1];
        sum->two_way_area += border->two_way_area;
        for (int side = 0; side < 2; side++) {
            sum->areas[side] += border->areas[side];
            grouping->groups[border->groups[side]].exit_area += border->areas[side];
        }
    }
}

// Says whether `group` should become part of `other`, and take its label. `side` is that of `group` in the border.
typedef bool Rule(const Grouping *grouping, const Group *group, const Group *other, const Border *border, int side);

static void join(Group *group, Group *other) {
    other->evidence += group->label == other->label ? group->evidence : 0;
    other->volume += group->volume;
    other->exit_area += group->exit_area;
    other->has_floor |= group->has_floor;
    other->reaches_beyond |= group->reaches_beyond;
    group->parent = other->parent;
}

// Joins groups across their widest borders first, until the rule allows no more.
static void apply_rule(Grouping *grouping, Rule *rule) {
    bool changed = true;
    for (int round = 0; round < MOST_ROUNDS && changed; round++) {
        changed = false;
        uint64_t *keys = ARENA_ARRAY(grouping->arena, uint64_t, grouping->border_count);
        for (uint32_t i = 0; i < grouping->border_count; i++) {
            keys[i] = key_of_size(grouping->borders[i].two_way_area);
        }
        const uint32_t *order = rank_keys(keys, grouping->border_count, grouping->arena);
        for (uint32_t i = 0; i < grouping->border_count; i++) {
            const Border *border = &grouping->borders[order[i]];
            Group *groups[2] = {group_of(grouping, border->groups[0]), group_of(grouping, border->groups[1])};
            for (int side = 0; side < 2 && groups[0] != groups[1]; side++) {
                if (rule(grouping, groups[side], groups[!side], border, side)) {
                    join(groups[side], groups[!side]);
                    changed = true;
                    break;
                }
            }
        }
        gather_borders(grouping);
    }
}

// Air and void should meet only at cracks, so a wide border between them outweighs weak evidence.
static bool spreads_label(const Grouping *grouping, const Group *group, const Group *other, const Border *border,
                          int side) {
    (void)grouping, (void)side;
    if (group->label == other->label || group->label == LABEL_UNKNOWN) {
        return true;
    }
    return is_room(group->label) != is_room(other->label) && group->evidence < other->evidence &&
           group->evidence < 4 * border->two_way_area;
}

// A scrap of one room's air that opens mostly on another's, as around a pipe that comes through the wall.
static bool is_scrap(const Grouping *grouping, const Group *group, const Group *other, const Border *border, int side) {
    (void)side;
    return is_room(group->label) && is_room(other->label) &&
           (group->label == other->label ||
            (group->volume < other->volume && group->volume < grouping->room_volumes[group->label] / 16 &&
             border->two_way_area > group->exit_area / 3));
}

static bool is_wide(const Grouping *grouping, const Border *border) {
    const float size = grouping->site->room_size / 64;
    return border->two_way_area > size * size;
}

static bool is_air_too(const Grouping *grouping, const Group *group, const Group *other, const Border *border,
                       int side) {
    (void)side;
    return is_room(group->label) && is_room(other->label) && is_wide(grouping, border);
}

// Two parts of a room stay apart when both are of some size, and the way between them is narrow for that size.
static bool is_same_space(const Grouping *grouping, const Group *group, const Group *other, const Border *border,
                          int side) {
    (void)side;
    if (group->label != other->label) {
        return false;
    }
    const double size = grouping->site->room_size / 16;
    const double volume = min_float(group->volume, other->volume);
    const double area = border->two_way_area * 2;
    return !is_room(group->label) || volume < size * size * size || area * area * area > volume * volume;
}

// Gives each cell the room whose air it is, or LABEL_VOID. Returns whether someone could stand in the air around each.
static const bool *label_cells(Grouping *grouping, uint32_t *labels) {
    apply_rule(grouping, spreads_label);
    grouping->room_volumes = ARENA_ZEROED(grouping->arena, float, grouping->site->world.room_count);
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        const Group *group = &grouping->groups[i];
        if (group->parent == i && is_room(group->label)) {
            grouping->room_volumes[group->label] += group->volume;
        }
    }
    apply_rule(grouping, is_scrap);
    bool any_floor = false;
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        const Group *group = group_of(grouping, i);
        labels[i] = is_room(group->label) ? group->label : LABEL_VOID;
        any_floor |= is_room(group->label) && group->has_floor;
    }
    apply_rule(grouping, is_air_too);
    bool *is_lived_in = ARENA_ARRAY(grouping->arena, bool, grouping->group_count);
    for (uint32_t i = 0; i < grouping->group_count; i++) {
        is_lived_in[i] = is_room(labels[i]) && (group_of(grouping, i)->has_floor || !any_floor);
    }
    return is_lived_in;
}

// Numbers the groups that can be seen into from where people are. The others are left to the outside.
static Zoning number_zones(const Grouping *grouping, Passages passages, const bool *is_lived_in, Arena *arena) {
    const uint32_t count = grouping->group_count;
    uint32_t *group_zones = ARENA_ZEROED(arena, uint32_t, count);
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
        for (const Passage *passage = passages.items; passage < passages.items + passages.count; passage++) {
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

Zoning zoning_find(const Site *site, const Partition *partition, Passages passages, Arena *arena) {
    Grouping zones = start_grouping(site, partition, passages, arena);
    Grouping rooms = zones;
    rooms.groups = arena_copy(arena, zones.groups, zones.group_count, sizeof(Group));
    rooms.borders = arena_copy(arena, zones.borders, zones.border_count, sizeof(Border));
    uint32_t *labels = ARENA_ARRAY(arena, uint32_t, zones.group_count);
    const bool *is_lived_in = label_cells(&rooms, labels);
    for (uint32_t i = 0; i < zones.group_count; i++) {
        zones.groups[i].label = labels[i];
    }
    apply_rule(&zones, is_same_space);
    return number_zones(&zones, passages, is_lived_in, arena);
}
