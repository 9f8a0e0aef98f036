#include "report/report.h"

#include "report/map.h"

#include <inttypes.h>

const char *page_size_text(const Page *page, uint64_t bytes) {
    if (bytes < 1 << 10) {
        return page_count_text(page, bytes, "byte");
    }
    const bool is_large = bytes >= 1 << 20;
    return text_format(page->arena, "%.1f\u00A0%s", (double)bytes / (is_large ? 1 << 20 : 1 << 10),
                       is_large ? "MiB" : "KiB");
}

const char *page_count_text(const Page *page, uint64_t count, const char *noun) {
    const char *text = text_format(page->arena, "\u00A0%s%s", noun, count == 1 ? "" : "s");
    for (; count >= 1000; count /= 1000) {
        text = text_format(page->arena, ",%03" PRIu64 "%s", count % 1000, text);
    }
    return text_format(page->arena, "%" PRIu64 "%s", count, text);
}

static RoomFaults *tally_faults(const Page *page) {
    RoomFaults *tallies = ARENA_ZEROED(page->arena, RoomFaults, page->world->room_count);
    for (uint32_t index = 0; index < page->faults.count; index++) {
        const Fault *fault = &page->faults.items[index];
        for (int i = 0; i < 2 && fault->rooms[i] != COOK_NONE; i++) {
            RoomFaults *tally = &tallies[fault->rooms[i]];
            if (tally->count++ == 0 || fault->severity > page->faults.items[tally->worst].severity) {
                tally->worst = index;
            }
            if (fault->rooms[1] == COOK_NONE && fault->severity > tally->mark) {
                tally->mark = fault->severity;
            }
        }
    }
    return tallies;
}

static void write_meta(Html *html, const char *key, const char *name, const char *content) {
    html_open(html, "meta");
    html_attribute(html, key, "%s", name);
    if (content) {
        html_attribute(html, "content", "%s", content);
    }
    html_close_empty(html);
}

static void write_head(Html *html, const char *title) {
    html_open(html, "head");
    write_meta(html, "charset", "utf-8", NULL);
    write_meta(html, "name", "viewport", "width=device-width, initial-scale=1");
    write_meta(html, "http-equiv", "Content-Security-Policy",
               "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'");
    html_element(html, "title", "%s", title);
    html_verbatim(html, "style", page_style);
    html_close(html);
}

static void write_maps(const Page *page) {
    Html *html = page->html;
    const Map map = map_create(page);
    html_open(html, "div.pair");
    html_open(html, "figure");
    map_floor_plan(page, &map);
    html_element(html, "figcaption", "Floor plan. Openings are dark blue, or dashed where world.xml has no door.");
    html_close(html);
    html_open(html, "figure");
    map_door_graph(page, &map);
    html_element(html, "figcaption", "Door graph. An arrow is a one-way door.");
    html_close(html);
    html_close(html);
    html_element(
        html, "p.muted",
        "Errors are red and warnings amber; click a mark to read it. Hold Ctrl and scroll to zoom, and drag to "
        "move.");
}

static void write_rooms(const Page *page) {
    html_open(page->html, "div.overview");
    page_picture(page, &page->pictures.level);
    html_close(page->html);
    page_rooms(page);
}

static const struct Section {
    const char *id, *heading;
    void (*write)(const Page *page);
} sections[] = {
    {"map", "Map", write_maps},      {"findings", "Findings", page_findings}, {"bytes", "Bytes", page_bytes},
    {"rooms", "Rooms", write_rooms}, {"textures", "Textures", page_textures},
};

static void write_header(const Page *page, const char *title) {
    Html *html = page->html;
    const CookWorld *world = page->world;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < world->room_count; i++) {
        triangles += world->rooms[i].triangle_count;
    }
    uint32_t counts[SEVERITY_ERROR + 1] = {0};
    for (uint32_t i = 0; i < page->faults.count; i++) {
        counts[page->faults.items[i].severity]++;
    }
    html_open(html, "header");
    html_element(html, "h1", "%s", title);
    html_open(html, "p");
    html_text(html, "%s, %s, %s, %s, %s ", page_count_text(page, world->room_count, "room"),
              page_count_text(page, world->object_count, "object"), page_count_text(page, triangles, "triangle"),
              page_count_text(page, world->texture_count, "texture"), page_size_text(page, cook_pak_size(page->level)));
    for (Severity severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--) {
        html_element(html,
                     text_format(page->arena, "span.badge %s", counts[severity] ? policy_severity_name(severity) : ""),
                     "%s", page_count_text(page, counts[severity], policy_severity_name(severity)));
    }
    html_close(html);
    html_close(html);
}

static void write_navigation(Html *html) {
    html_open(html, "nav");
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        html_open(html, "a");
        html_attribute(html, "href", "#%s", sections[i].id);
        html_text(html, "%s", sections[i].heading);
        html_close(html);
    }
    html_open(html, "input");
    html_attribute(html, "type", "search");
    html_attribute(html, "placeholder", "Filter findings, rooms and textures");
    html_close_empty(html);
    html_close(html);
}

const Html *report_write(const ReportRequest *request, Worker *worker, Arena *arena, CookError *error) {
    Page page = {
        .arena = arena_create(arena), .worker = worker, .level = request->level, .world = cook_world(request->level)};
    page.preview = preview_open(page.level, NULL, request->cpu, worker, arena, error);
    if (!page.preview) {
        return NULL;
    }
    page.pictures = pictures_draw(page.preview, page.world, worker, arena);
    page.faults = faults_locate(request->findings, page.world, request->build, page.arena);
    page.room_faults = tally_faults(&page);

    Html *html = page.html = html_create(page.arena);
    html_open(html, "html");
    html_attribute(html, "lang", "en");
    write_head(html, request->title);
    html_open(html, "body");
    write_header(&page, request->title);
    write_navigation(html);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        html_open(html, "section");
        html_attribute(html, "id", "%s", sections[i].id);
        html_element(html, "h2", "%s", sections[i].heading);
        sections[i].write(&page);
        html_close(html);
    }
    html_verbatim(html, "script", page_script);
    html_finish(html);
    return html;
}
