// The doors of world.xml, checked and repaired.
#pragma once

#include "source/world.h"

typedef struct GraphDoor {
    uint32_t from, to;
    const WorldDoor *source; // for a door added as a repair, the one that leads the other way
} GraphDoor;

typedef struct DoorGraph {
    const GraphDoor *doors; // grouped by `from`, in file order within a room
    uint32_t door_count;
    const CookRange *room_doors; // one for each room of the world
} DoorGraph;

// Reports unknown, duplicate, one-way and self doors, and duplicate and unreachable rooms. The graph that it returns
// is sound whatever was reported.
DoorGraph door_graph_build(const World *world, Arena *arena, Diagnostics *diagnostics);
