#include "report/map.h"

#include "base/ranking.h"
#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNITS_PER_ROOM = 400,
    SMALLEST_MAP = 1600,
    LONGEST_LABEL = 14,
};

static const float label_spacing = 2.5F; // in label radii

MapPoint map_point(const Map *map, CookVec3 point) {
    const CookVec3 source = axes_to_source(map->axes, point);
    return (MapPoint){(source.x - map->corner.x) * map->scale, (map->corner.y - source.y) * map->scale};
}

static char *write_coordinate(char *text, float value) {
    const long whole = lrintf(clamp_float(value, -1e9F, 1e9F));
    return decimal_write(text, whole < 0, (uint64_t)labs(whole), 0);
}

MapText map_text(MapPoint point) {
    MapText result;
    char *end = write_coordinate(result.text, point.x);
    *end = ' ';
    write_coordinate(end + 1, point.y);
    return result;
}

static bool claim_cell(Arena *arena, Names *taken, int32_t x, int32_t y, uint32_t room) {
    const int32_t cell[] = {x, y};
    return names_intern_bytes(arena, taken, (Bytes){(const uint8_t *)cell, sizeof cell}, room) == room;
}

// Stacked rooms want the same spot, so a label takes the middle of the nearest free cell of a grid.
static MapPoint place_label(Arena *arena, Names *taken, MapPoint wanted, float cell, uint32_t room) {
    const int32_t x = (int32_t)lroundf(clamp_float(wanted.x / cell, -1e6F, 1e6F));
    const int32_t y = (int32_t)lroundf(clamp_float(wanted.y / cell, -1e6F, 1e6F));
    for (int32_t ring = 0;; ring++) {
        for (int32_t dy = -ring; dy <= ring; dy++) {
            for (int32_t dx = -ring; dx <= ring; dx += dy == -ring || dy == ring ? 1 : 2 * ring) {
                if (claim_cell(arena, taken, x + dx, y + dy, room)) {
                    return (MapPoint){(float)(x + dx) * cell, (float)(y + dy) * cell};
                }
            }
        }
    }
}

// From left to right, so that each is held only against the labels in its column.
static bool is_crowded(Arena *arena, const MapPoint *labels, uint32_t count, float spacing) {
    uint64_t *keys = ARENA_ARRAY(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = key_of_float(labels[i].x);
    }
    const uint32_t *order = rank_keys(keys, count, arena);
    for (uint32_t i = 0; i < count; i++) {
        const MapPoint label = labels[order[i]];
        for (uint32_t j = i + 1; j < count && labels[order[j]].x - label.x < spacing; j++) {
            if (fabsf(labels[order[j]].y - label.y) < spacing) {
                return true;
            }
        }
    }
    return false;
}

static void place_labels(const Page *page, Map *map) {
    const CookWorld *world = page->world;
    const float cell = label_spacing * map->unit;
    map->rooms = ARENA_ARRAY(page->arena, MapPoint, world->room_count);
    for (uint32_t i = 0; i < world->room_count; i++) {
        // A room that could not be read has no place, so it waits at the corner.
        const CookRoom *room = &world->rooms[i];
        map->rooms[i] = room->objects.count ? map_point(map, box_middle(room->bounds.box)) : (MapPoint){0};
    }
    if (is_crowded(page->arena, map->rooms, world->room_count, cell)) {
        Names taken = {0};
        for (uint32_t i = 0; i < world->room_count; i++) {
            map->rooms[i] = place_label(page->arena, &taken, map->rooms[i], cell, i);
        }
    }
}

Map map_create(const Page *page) {
    const CookSummary *summary = page->world->summary;
    const CookVec3 a = axes_to_source(summary->axes, summary->bounds.box.min);
    const CookVec3 b = axes_to_source(summary->axes, summary->bounds.box.max);
    const CookBox box = {vec3_min(a, b), vec3_max(a, b)};
    const CookVec3 size = box_size(box);
    const float rooms_across = sqrtf((float)page->world->room_count);
    const float side = max_float(SMALLEST_MAP, UNITS_PER_ROOM * rooms_across);
    const float scale = side / max_float(max_float(size.x, size.y), 1e-20F);
    Map map = {summary->axes,  {box.min.x, box.max.y, 0},
               scale,          size.x * scale,
               size.y * scale, .unit = min_float(side / 50, side / rooms_across / 6)};
    place_labels(page, &map);
    return map;
}

void map_open(const Page *page, const Map *map, const char *label) {
    CookBox extent = {{0, 0, 0}, {map->width, map->height, 0}};
    for (uint32_t i = 0; i < page->world->room_count; i++) {
        extent = box_with_point(extent, (CookVec3){map->rooms[i].x, map->rooms[i].y, 0});
    }
    extent = box_grown(extent, 2 * map->unit);
    html_open(page->html, "svg.map");
    html_attribute(page->html, "viewBox", "%.0f %.0f %.0f %.0f", extent.min.x, extent.min.y, box_size(extent).x,
                   box_size(extent).y);
    html_attribute(page->html, "aria-label", "%s", label);
    html_attribute(page->html, "style", "--unit:%.1fpx", map->unit);
}

void map_link_path(const Page *page, const Map *map, uint32_t from, uint32_t to) {
    const MapPoint a = map->rooms[min_u32(from, to)];
    const MapPoint b = map->rooms[max_u32(from, to)];
    // A link between rooms that do not touch bows, or it would hide behind those of the rooms between.
    const CookBox reach = box_grown(page->world->rooms[from].bounds.box, map->unit / map->scale);
    const float bow = box_overlaps(reach, page->world->rooms[to].bounds.box) ? 0 : 0.2F;
    const MapPoint bend = {(a.x + b.x) / 2 + bow * (b.y - a.y), (a.y + b.y) / 2 - bow * (b.x - a.x)};
    html_attribute(page->html, "d", "M%sQ%s %s", map_text(map->rooms[from]).text, map_text(bend).text,
                   map_text(map->rooms[to]).text);
}

static void draw_door_faults(const Page *page, const Map *map) {
    Html *html = page->html;
    for (uint32_t i = 0; i < page->faults.count; i++) {
        const Fault *fault = &page->faults.items[i];
        if (fault->rooms[1] == COOK_NONE) {
            continue;
        }
        html_open(html, "a");
        html_attribute(html, "href", "#finding-%u", i);
        html_element(html, "title", "%s: %s", code_info(fault->diagnostic->code)->name, fault->message);
        html_open(html, text_format(page->arena, "path.fault %s", policy_severity_name(fault->severity)));
        map_link_path(page, map, fault->rooms[0], fault->rooms[1]);
        html_close_empty(html);
        html_close(html);
    }
}

static const char *shortened(Arena *arena, const char *text) {
    size_t length = 0;
    for (int i = 0; i < LONGEST_LABEL && text[length]; i++) {
        length += max_u32((uint32_t)text_sequence_length(text + length), 1);
    }
    return text[length] ? text_format(arena, "%.*s\u2026", (int)length, text) : text;
}

static void draw_label(const Page *page, const Map *map, uint32_t room) {
    Html *html = page->html;
    const char *id = page_room_id(page, room);
    const Severity mark = page->room_faults[room].mark;
    html_open(html, mark ? text_format(page->arena, "a.label %s", policy_severity_name(mark)) : "a.label");
    html_attribute(html, "href", "#room-%u", room);
    html_attribute(html, "transform", "translate(%s)", map_text(map->rooms[room]).text);
    html_element(html, "title", "Room %s: %u triangles", id, page->world->rooms[room].triangle_count);
    html_open(html, "circle");
    html_attribute(html, "r", "%.0f", map->unit);
    html_close_empty(html);
    html_element(html, strlen(id) > 4 ? "text.long" : "text", "%s", shortened(page->arena, id));
    html_close(html);
}

void map_close(const Page *page, const Map *map) {
    draw_door_faults(page, map);
    for (uint32_t room = 0; room < page->world->room_count; room++) {
        draw_label(page, map, room);
    }
    html_close(page->html);
}
