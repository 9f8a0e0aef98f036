// The limits that a project sets on what a level may cost.
#pragma once

#include "level/pak.h"

typedef enum Cost {
    COST_TRIANGLES,
    COST_DRAWS,
    COST_TEXTURE_MEMORY, // bytes, with mips, counting each texture once
    COST_COUNT,
} Cost;

#define NO_BUDGET UINT64_MAX

typedef struct Costs {
    uint64_t of[COST_COUNT];
} Costs;

// One room's own budget. What it leaves as NO_BUDGET comes from that of every room.
typedef struct RoomBudget {
    const char *id;
    Place place;
    Costs limits;
} RoomBudget;

// Each limit may be NO_BUDGET.
typedef struct Budgets {
    Costs room, room_with_neighbours, level;
    LIST(RoomBudget) exceptions;
    Names exceptions_by_room;
    uint64_t texture_size; // texels along the longer side
    uint64_t pak_size;
    uint64_t view_triangles;
} Budgets;

uint64_t object_draw_count(const CookWorld *world, const CookObject *object);

// Reports `budget-exceeded`, and does nothing when the settings have no budgets.
void budgets_check(Build *build, const Pak *pak);

// For the sampled view that draws the most, found or not. The settings must have budgets.
struct WorstView;
void budgets_check_worst_view(Build *build, const struct WorstView *view);

// For a pak whose sources are not at hand.
void budgets_check_pak(const Budgets *budgets, const CookLevel *level, const char *path, Arena *arena,
                       Diagnostics *diagnostics);

// Notes each room's own budget that is for none of these rooms.
void budgets_report_unused(const Budgets *budgets, Texts room_ids, Arena *arena, Diagnostics *diagnostics);
