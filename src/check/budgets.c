#include "check/budgets.h"

#include "base/suggestion.h"
#include "base/vector.h"
#include "runtime/texture_codec.h"
#include "sight/worst_view.h"

#include <inttypes.h>

// A message names this many of the costliest parts.
enum {
    NAMED_PARTS = 3
};

static const struct {
    const char *key, *noun, *remedy;
} COSTS[COST_COUNT] = {
    [COST_TRIANGLES] = {"triangles", "triangles", "simplify or remove objects"},
    [COST_DRAWS] = {"draws", "draws", "attach objects that share a material, or use fewer materials"},
    [COST_TEXTURE_MEMORY] = {"texture_memory", "of textures", "use fewer or smaller images"},
};

typedef LIST(uint32_t) Indices;

typedef struct Audit {
    const Budgets *budgets;
    const CookWorld *world;
    const World *source; // NULL for a pak
    const char *path;
    Arena *arena;
    Diagnostics *diagnostics;
    Costs *room_costs;
    Indices *room_textures;
    uint32_t *texture_stamps, stamp; // a texture is in the list being gathered when the two are equal
} Audit;

// Rooms that share one budget.
typedef struct Group {
    const char *scope; // its key in cook.json
    const char *title;
    uint32_t room; // that it is named after; COOK_NONE for the level
    Indices rooms;
} Group;

typedef struct Part {
    const char *name;
    uint64_t cost;
} Part;

static const char *amount_text(Arena *arena, uint64_t amount, bool is_bytes, bool exact) {
    if (!is_bytes) {
        return text_format(arena, "%" PRIu64, amount);
    }
    if (exact || amount < 1 << 10) {
        return text_format(arena, "%" PRIu64 " bytes", amount);
    }
    const bool large = amount >= 1 << 20;
    return text_format(arena, "%.1f %s", (double)amount / (large ? 1 << 20 : 1 << 10), large ? "MiB" : "KiB");
}

// "12 draws, over the budget of 10". Sizes that would round alike are given in bytes.
static const char *excess_text(Arena *arena, uint64_t amount, uint64_t limit, bool is_bytes, const char *noun) {
    const bool exact = amount - limit < amount / 8 && amount - limit < 1 << 18;
    return text_format(arena, "%s%s%s, over the budget of %s", amount_text(arena, amount, is_bytes, exact),
                       *noun ? " " : "", noun, amount_text(arena, limit, is_bytes, exact));
}

// The amount lets a baseline hold an overrun to what it was.
static void report_excess(Diagnostics *diagnostics, Place place, const char *subject, uint64_t amount,
                          const char *message) {
    diagnostics_add(diagnostics,
                    &(Diagnostic){CODE_BUDGET_EXCEEDED, place, subject, message, .count = 1, .amount = amount});
}

static Place place_of(const Audit *audit, uint32_t room) {
    const World *source = audit->source;
    return (Place){audit->path, !source ? 0 : room == COOK_NONE ? source->line : source->rooms.items[room].line};
}

uint64_t object_draw_count(const CookWorld *world, const CookObject *object) {
    uint64_t draws = 0;
    for (uint32_t i = 0; i < object->meshes.count; i++) {
        draws += world->meshes[object->meshes.first + i].draws.count;
    }
    return draws;
}

static uint64_t object_cost(const CookWorld *world, const CookObject *object, Cost cost) {
    return cost == COST_DRAWS ? object_draw_count(world, object) : object->triangle_count;
}

static void gather_texture(const Audit *audit, Indices *textures, uint32_t texture) {
    if (texture != COOK_NONE && audit->texture_stamps[texture] != audit->stamp) {
        audit->texture_stamps[texture] = audit->stamp;
        LIST_PUSH(audit->arena, textures, texture);
    }
}

static void measure_room(Audit *audit, uint32_t room) {
    const CookWorld *world = audit->world;
    const CookRange objects = world->rooms[room].objects;
    audit->stamp++;
    for (const CookObject *object = world->objects + objects.first;
         object < world->objects + objects.first + objects.count; object++) {
        audit->room_costs[room].of[COST_TRIANGLES] += object_cost(world, object, COST_TRIANGLES);
        audit->room_costs[room].of[COST_DRAWS] += object_cost(world, object, COST_DRAWS);
        for (uint32_t i = 0; i < object->meshes.count; i++) {
            const CookRange draws = world->meshes[object->meshes.first + i].draws;
            for (uint32_t draw = draws.first; draw < draws.first + draws.count; draw++) {
                for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
                    gather_texture(audit, &audit->room_textures[room],
                                   world->materials[world->draws[draw].material].maps[slot].texture);
                }
            }
        }
    }
}

typedef struct Tally {
    uint64_t total;
    Part costliest[NAMED_PARTS];
} Tally;

static void tally_add(Tally *tally, Part part) {
    tally->total += part.cost;
    for (int i = 0; i < NAMED_PARTS; i++) {
        if (part.cost > tally->costliest[i].cost) {
            const Part displaced = tally->costliest[i];
            tally->costliest[i] = part;
            part = displaced;
        }
    }
}

static Tally tally_textures(Audit *audit, const Group *group) {
    Indices textures = {0};
    audit->stamp++;
    for (uint32_t i = 0; i < group->rooms.count; i++) {
        const Indices *own = &audit->room_textures[group->rooms.items[i]];
        for (uint32_t k = 0; k < own->count; k++) {
            gather_texture(audit, &textures, own->items[k]);
        }
    }
    Tally tally = {0};
    for (uint32_t i = 0; i < textures.count; i++) {
        const CookTexture *texture = &audit->world->textures[textures.items[i]];
        tally_add(&tally, (Part){cook_string(audit->world, texture->name), cook_texture_size(texture)});
    }
    return tally;
}

// The parts of one room are its objects, and those of several are the rooms.
static Tally tally_geometry(const Audit *audit, const Group *group, Cost cost) {
    const CookWorld *world = audit->world;
    Tally tally = {0};
    for (uint32_t i = 0; i < group->rooms.count; i++) {
        const uint32_t index = group->rooms.items[i];
        const CookRoom *room = &world->rooms[index];
        if (group->rooms.count > 1) {
            tally_add(&tally, (Part){cook_string(world, room->id), audit->room_costs[index].of[cost]});
            continue;
        }
        for (uint32_t k = 0; k < room->objects.count; k++) {
            const CookObject *object = &world->objects[room->objects.first + k];
            tally_add(&tally, (Part){cook_string(world, object->name), object_cost(world, object, cost)});
        }
    }
    return tally;
}

static void check_group(Audit *audit, const Group *group, const Costs *limits) {
    Arena *arena = audit->arena;
    for (Cost cost = 0; cost < COST_COUNT; cost++) {
        if (limits->of[cost] == NO_BUDGET) {
            continue;
        }
        const bool is_bytes = cost == COST_TEXTURE_MEMORY;
        const Tally tally = is_bytes ? tally_textures(audit, group) : tally_geometry(audit, group, cost);
        if (tally.total <= limits->of[cost]) {
            continue;
        }
        Texts parts = {0};
        for (int i = 0; i < NAMED_PARTS && tally.costliest[i].cost > 0; i++) {
            const Part *part = &tally.costliest[i];
            LIST_PUSH(arena, &parts,
                      text_format(arena, "%s\"%s\" (%s)", !is_bytes && group->rooms.count > 1 ? "room " : "",
                                  part->name, amount_text(arena, part->cost, is_bytes, false)));
        }
        const char *id = group->room == COOK_NONE ? "" : cook_string(audit->world, audit->world->rooms[group->room].id);
        report_excess(audit->diagnostics, place_of(audit, group->room),
                      text_format(arena, "%s.%s%s%s", group->scope, COSTS[cost].key, *id ? " " : "", id), tally.total,
                      text_format(arena, "%s has %s; %s, starting with %s", group->title,
                                  excess_text(arena, tally.total, limits->of[cost], is_bytes, COSTS[cost].noun),
                                  COSTS[cost].remedy, text_join(arena, parts, ", ")));
    }
}

static void check_room(Audit *audit, uint32_t index) {
    const Budgets *budgets = audit->budgets;
    const CookRoom *room = &audit->world->rooms[index];
    const char *id = cook_string(audit->world, room->id);
    Costs limits = budgets->room;
    const uint32_t exception = names_find(&budgets->exceptions_by_room, id);
    for (Cost cost = 0; cost < COST_COUNT && exception != COOK_NONE; cost++) {
        const uint64_t own = budgets->exceptions.items[exception].limits.of[cost];
        limits.of[cost] = own == NO_BUDGET ? limits.of[cost] : own;
    }
    Group group = {.scope = "room", .title = text_format(audit->arena, "room \"%s\"", id), .room = index};
    LIST_PUSH(audit->arena, &group.rooms, index);
    check_group(audit, &group, &limits);

    group.scope = "room_with_neighbours";
    group.title = text_format(audit->arena, "room \"%s\" with its neighbours", id);
    for (uint32_t i = 0; i < room->doors.count; i++) {
        LIST_PUSH(audit->arena, &group.rooms, audit->world->doors[room->doors.first + i].to);
    }
    check_group(audit, &group, &budgets->room_with_neighbours);
}

static void check_sizes(const Audit *audit, uint64_t pak_size) {
    Arena *arena = audit->arena;
    const Place place = place_of(audit, COOK_NONE);
    const uint64_t longest = audit->budgets->texture_size;
    for (uint32_t i = 0; i < audit->world->texture_count; i++) {
        const CookTexture *texture = &audit->world->textures[i];
        const char *source = cook_string(audit->world, texture->source);
        const uint32_t side = max_u32(texture->width, texture->height);
        if (side > longest) {
            report_excess(audit->diagnostics, place, text_format(arena, "texture_size %s", source), side,
                          text_format(arena,
                                      "the texture \"%s\" is %ux%u, over the budget of %" PRIu64
                                      " a side; scale it down, or add <texture "
                                      "name=\"%s\" max_size=\"%" PRIu64 "\"/> to world.xml",
                                      source, texture->width, texture->height, longest,
                                      cook_string(audit->world, texture->name), longest));
        }
    }
    if (pak_size > audit->budgets->pak_size) {
        report_excess(audit->diagnostics, place, "pak_size", pak_size,
                      text_format(arena, "the pak is %s; cook --report shows where the bytes go",
                                  excess_text(arena, pak_size, audit->budgets->pak_size, true, "")));
    }
}

static void run_audit(Audit audit, uint64_t pak_size) {
    const uint32_t room_count = audit.world->room_count;
    audit.room_costs = ARENA_ZEROED(audit.arena, Costs, room_count);
    audit.room_textures = ARENA_ZEROED(audit.arena, Indices, room_count);
    audit.texture_stamps = ARENA_ZEROED(audit.arena, uint32_t, audit.world->texture_count);
    Group level = {.scope = "level", .title = "the level", .room = COOK_NONE};
    for (uint32_t room = 0; room < room_count; room++) {
        measure_room(&audit, room);
        LIST_PUSH(audit.arena, &level.rooms, room);
    }
    for (uint32_t room = 0; room < room_count; room++) {
        check_room(&audit, room);
    }
    check_group(&audit, &level, &audit.budgets->level);
    check_sizes(&audit, pak_size);
}

void budgets_check(Build *build, const Pak *pak) {
    // A summary knows neither the textures' formats nor the pak's size.
    if (build->settings->budgets && build->settings->effort != EFFORT_SUMMARY) {
        const CookWorld world = build_world(build);
        run_audit((Audit){.budgets = build->settings->budgets,
                          .world = &world,
                          .source = &build->world,
                          .path = build->world.path,
                          .arena = build->arena,
                          .diagnostics = build->diagnostics},
                  pak->size);
    }
}

static void report_view_unchecked(const Budgets *budgets, Place place, const char *why, Diagnostics *diagnostics) {
    if (budgets->view_triangles != NO_BUDGET) {
        report(diagnostics, CODE_BUDGET_UNCHECKED, place, "view_triangles",
               "the budget `view_triangles` was not checked, since %s", why);
    }
}

void budgets_check_worst_view(Build *build, const WorstView *view) {
    const Budgets *budgets = build->settings->budgets;
    const Place place = {build->world.path, build->world.line};
    if (view->found && view->triangles > budgets->view_triangles) {
        report_excess(
            build->diagnostics, place, "view_triangles", view->triangles,
            text_format(build->arena, "the worst view draws %s; simplify what it shows, or block its line of sight: %s",
                        excess_text(build->arena, view->triangles, budgets->view_triangles, false, "triangles"),
                        view->command));
    } else if (!view->found && place.line) { // a lone ASE file has no line, and may be a prop that nobody stands in
        report_view_unchecked(budgets, place, "no room has a floor to stand on; check that the floors face up",
                              build->diagnostics);
    }
}

void budgets_check_pak(const Budgets *budgets, const CookLevel *level, const char *path, Arena *arena,
                       Diagnostics *diagnostics) {
    if (budgets) {
        run_audit((Audit){.budgets = budgets,
                          .world = cook_world(level),
                          .path = path,
                          .arena = arena,
                          .diagnostics = diagnostics},
                  cook_pak_size(level));
        report_view_unchecked(budgets, (Place){path, 0},
                              "views are sampled from sources; check the pak's world.xml too", diagnostics);
    }
}

void budgets_report_unused(const Budgets *budgets, Texts room_ids, Arena *arena, Diagnostics *diagnostics) {
    Names rooms = {0};
    for (uint32_t i = 0; i < room_ids.count; i++) {
        names_intern(arena, &rooms, room_ids.items[i], i);
    }
    Suggester ids = {.names = room_ids};
    for (uint32_t i = 0; budgets && room_ids.count > 0 && i < budgets->exceptions.count; i++) {
        const RoomBudget *budget = &budgets->exceptions.items[i];
        if (names_find(&rooms, budget->id) == COOK_NONE) {
            report(diagnostics, CODE_BUDGET_UNUSED, budget->place, budget->id,
                   "no room that was checked has the id \"%s\", so this budget limits nothing; %s", budget->id,
                   suggestion_for(&ids, budget->id, "correct the id, unless it is for another level", arena));
        }
    }
}
