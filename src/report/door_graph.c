// The report's drawing of the doors that world.xml lists.
#include "report/map.h"

static bool has_door(const CookWorld *world, uint32_t from, uint32_t to) {
    const CookRange doors = world->rooms[from].doors;
    for (uint32_t i = doors.first; i < doors.first + doors.count; i++) {
        if (world->doors[i].to == to) {
            return true;
        }
    }
    return false;
}

// The head of a one-way door, which stops short of the label that it points at.
static void define_arrow(Html *html, float unit) {
    html_open(html, "marker");
    html_attribute(html, "id", "arrow");
    html_attribute(html, "orient", "auto");
    html_attribute(html, "overflow", "visible");
    html_attribute(html, "markerUnits", "userSpaceOnUse");
    html_open(html, "path");
    html_attribute(html, "d", "M-1 0l-.8 -.4v.8z");
    html_attribute(html, "transform", "scale(%.1f)", unit);
    html_close_empty(html);
    html_close(html);
}

void map_door_graph(const Page *page, const Map *map) {
    const CookWorld *world = page->world;
    map_open(page, map, "Door graph");
    define_arrow(page->html, map->unit);
    for (uint32_t from = 0; from < world->room_count; from++) {
        const CookRange doors = world->rooms[from].doors;
        for (uint32_t i = doors.first; i < doors.first + doors.count; i++) {
            const uint32_t to = world->doors[i].to;
            const bool both_ways = has_door(world, to, from);
            if (from < to || !both_ways) {
                html_open(page->html, both_ways ? "path.door" : "path.door one-way");
                map_link_path(page, map, from, to);
                html_close_empty(page->html);
            }
        }
    }
    map_close(page, map);
}
