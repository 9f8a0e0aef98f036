// The level from above, as an SVG drawing that the floor plan and the door graph share.
#pragma once

#include "base/decimal.h"
#include "report/page.h"

typedef struct MapPoint {
    float x, y;
} MapPoint;

// The drawing's units are about a pixel each when the reader has zoomed in on one room.
typedef struct Map {
    CookAxes axes;
    CookVec3 corner; // the point of the source that is at the top left
    float scale;
    float width, height;
    float unit;      // the radius of a room's label
    MapPoint *rooms; // where each label goes, clear of the others
} Map;

Map map_create(const Page *page);
MapPoint map_point(const Map *map, CookVec3 point);

// "x y", in whole units.
typedef struct MapText {
    char text[2 * DECIMAL_TEXT_SIZE];
} MapText;

MapText map_text(MapPoint point);

// Opens the svg element.
void map_open(const Page *page, const Map *map, const char *label);

// Adds the `d` attribute of a path from one room's label to another's.
void map_link_path(const Page *page, const Map *map, uint32_t from, uint32_t to);

// Draws the findings about doors, then every room's label, and closes the svg element.
void map_close(const Page *page, const Map *map);

// The two drawings.
void map_floor_plan(const Page *page, const Map *map);
void map_door_graph(const Page *page, const Map *map);
