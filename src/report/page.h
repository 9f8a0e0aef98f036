// What the report's sections share.
#pragma once

#include "report/faults.h"
#include "report/html.h"
#include "report/pictures.h"

typedef struct RoomFaults {
    uint32_t count; // of the findings about the room or its doors
    uint32_t worst; // the index of the first of the gravest
    Severity mark;  // the gravest that is about the room alone; 0 for none
} RoomFaults;

typedef struct Page {
    Html *html;
    Arena *arena;
    Worker *worker;
    const CookLevel *level;
    const Preview *preview; // of all of it
    const CookWorld *world;
    Pictures pictures;
    Faults faults;
    const RoomFaults *room_faults;
} Page;

static inline const char *page_room_id(const Page *page, uint32_t room) {
    return cook_string(page->world, page->world->rooms[room].id);
}

void page_findings(const Page *page);
void page_bytes(const Page *page);
void page_rooms(const Page *page);
void page_textures(const Page *page);

void page_picture(const Page *page, const Picture *picture);

// Such as "1 room" or "12,000 triangles".
const char *page_count_text(const Page *page, uint64_t count, const char *noun);

// A size as people say it, such as "1.4 MiB".
const char *page_size_text(const Page *page, uint64_t bytes);

extern const char page_style[];
extern const char page_script[];
