// The report's findings, rooms and textures.
#include "base/vector.h"
#include "check/budgets.h"
#include "report/page.h"
#include "runtime/texture_codec.h"

#include <string.h>

enum {
    OPEN_GROUP_LIMIT = 12, // a code with more findings starts folded
};

static void link_room(const Page *page, uint32_t room) {
    html_open(page->html, "a.chip");
    html_attribute(page->html, "href", "#room-%u", room);
    html_text(page->html, "%s", page_room_id(page, room));
    html_close(page->html);
}

static void list_finding(const Page *page, uint32_t index) {
    Html *html = page->html;
    const Fault *fault = &page->faults.items[index];
    const Diagnostic *diagnostic = fault->diagnostic;
    html_open(html, "li.item");
    html_attribute(html, "id", "finding-%u", index);
    for (int i = 0; i < 2 && fault->rooms[i] != COOK_NONE; i++) {
        link_room(page, fault->rooms[i]);
    }
    if (diagnostic->place.file) {
        html_element(html, "code", "%s%s%.0u", diagnostic->place.file, diagnostic->place.line ? ":" : "",
                     diagnostic->place.line);
    }
    html_text(html, " %s", fault->message);
    html_close(html);
}

static void list_group(const Page *page, Code code, Severity severity) {
    Html *html = page->html;
    LIST(uint32_t) members = {0};
    for (uint32_t i = 0; i < page->faults.count; i++) {
        if (page->faults.items[i].diagnostic->code == code && page->faults.items[i].severity == severity) {
            LIST_PUSH(page->arena, &members, i);
        }
    }
    if (members.count == 0) {
        return;
    }
    html_open(html, "details");
    if (members.count <= OPEN_GROUP_LIMIT) {
        html_attribute(html, "open", "open");
    }
    html_open(html, "summary");
    html_element(html, text_format(page->arena, "span.badge %s", policy_severity_name(severity)), "%u", members.count);
    html_element(html, "strong", " %s ", code_info(code)->name);
    html_text(html, "%s", code_info(code)->summary);
    html_close(html);
    html_element(html, "p.muted", "%s", code_info(code)->advice);
    html_open(html, "ul");
    for (uint32_t i = 0; i < members.count; i++) {
        list_finding(page, members.items[i]);
    }
    html_close(html);
    html_close(html);
}

void page_findings(const Page *page) {
    if (page->faults.count == 0) {
        html_element(page->html, "p.muted", "None.");
    }
    for (Severity severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        for (Code code = 0; code < CODE_COUNT; code++) {
            list_group(page, code, severity);
        }
    }
}

void page_picture(const Page *page, const Picture *picture) {
    if (picture->uri.size) {
        html_open(page->html, "img");
        html_attribute(page->html, "alt", "%s", "");
        html_attribute(page->html, "width", "%u", picture->width);
        html_attribute(page->html, "height", "%u", picture->height);
        html_plain_attribute(page->html, "src", picture->uri);
        html_close_empty(page->html);
    }
}

static uint64_t draw_count(const CookWorld *world, const CookRoom *room) {
    uint64_t draws = 0;
    for (uint32_t i = room->objects.first; i < room->objects.first + room->objects.count; i++) {
        draws += object_draw_count(world, &world->objects[i]);
    }
    return draws;
}

static void show_room(const Page *page, uint32_t index) {
    Html *html = page->html;
    const CookRoom *room = &page->world->rooms[index];
    const RoomFaults *faults = &page->room_faults[index];
    html_open(html, "article.item");
    html_attribute(html, "id", "room-%u", index);
    page_picture(page, &page->pictures.rooms[index]);
    html_open(html, "h3");
    html_text(html, "%s ", page_room_id(page, index));
    html_element(html, "span.muted", "%s ", cook_string(page->world, room->file));
    if (faults->count) {
        const Severity severity = page->faults.items[faults->worst].severity;
        html_open(html, text_format(page->arena, "a.badge %s", policy_severity_name(severity)));
        html_attribute(html, "href", "#finding-%u", faults->worst);
        html_text(html, "%s", page_count_text(page, faults->count, "finding"));
        html_close(html);
    }
    html_close(html);
    html_element(html, "p", "%s, %s, %s, %s", page_count_text(page, room->objects.count, "object"),
                 page_count_text(page, room->triangle_count, "triangle"),
                 page_count_text(page, draw_count(page->world, room), "draw"),
                 page_size_text(page, cook_chunk_info(page->level, COOK_CHUNK_GEOMETRY, index).stored_size));
    html_open(html, "p");
    html_text(html, "%s", room->doors.count ? "Doors to " : "No doors");
    for (uint32_t i = room->doors.first; i < room->doors.first + room->doors.count; i++) {
        link_room(page, page->world->doors[i].to);
    }
    html_close(html);
    html_close(html);
}

void page_rooms(const Page *page) {
    html_open(page->html, "div.cards rooms");
    for (uint32_t i = 0; i < page->world->room_count; i++) {
        show_room(page, i);
    }
    html_close(page->html);
}

void page_textures(const Page *page) {
    Html *html = page->html;
    const CookWorld *world = page->world;
    if (world->texture_count == 0) {
        html_element(html, "p.muted", "None.");
    }
    html_open(html, "div.cards textures");
    for (uint32_t i = 0; i < world->texture_count; i++) {
        const CookTexture *texture = &world->textures[i];
        html_open(html, "article.item");
        html_attribute(html, "id", "texture-%u", i);
        html_attribute(html, "title", "%s", cook_string(world, texture->source));
        page_picture(page, &page->pictures.textures[i]);
        html_element(html, "h3", "%s", cook_string(world, texture->name));
        html_element(html, "p", "%u\u00D7%u %s, %s", texture->width, texture->height, cook_format_name(texture->format),
                     page_count_text(page, texture->mip_count, "mip"));
        html_element(html, "p", "%s stored, %s on the GPU",
                     page_size_text(page, cook_chunk_info(page->level, COOK_CHUNK_TEXTURE, i).stored_size),
                     page_size_text(page, cook_texture_size(texture)));
        html_close(html);
    }
    html_close(html);
}
