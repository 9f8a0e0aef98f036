// The lines that show bounds, doors and openings.
#include "cook/drawing.h"

#include "runtime/places.h"

#define RGB(red, green, blue) ((red) | (green) << 8 | (blue) << 16 | 0xFF000000)

#define OBJECT_COLOUR RGB(90, 160, 255)
#define ROOM_COLOUR RGB(255, 255, 255)
#define DOOR_COLOUR RGB(255, 220, 0)
#define OPENING_COLOUR RGB(0, 255, 80)
#define SIGHT_ONLY_COLOUR RGB(255, 40, 200)

typedef struct Pen {
    CookLineEnd *ends;
    size_t capacity, count;
} Pen;

static void add_line(Pen *pen, CookVec3 from, CookVec3 to, uint32_t colour) {
    if (pen->count + 2 <= pen->capacity) {
        pen->ends[pen->count] = (CookLineEnd){from, colour};
        pen->ends[pen->count + 1] = (CookLineEnd){to, colour};
    }
    pen->count += 2;
}

static void add_box(Pen *pen, CookBox box, uint32_t colour) {
    for (unsigned corner = 0; corner < 8; corner++) {
        for (unsigned axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                add_line(pen, box_corner(box, corner), box_corner(box, corner | axis), colour);
            }
        }
    }
}

static bool is_visible(const CookVisible *visible, uint32_t room) {
    return cook_sorted_range(visible->rooms, (CookRange){0, visible->room_count}, sizeof room, 0, room).count != 0;
}

// Each direction of a door reaches half way to the other room's middle, so one that is one-way shows as half a line.
static void add_room(Pen *pen, const CookWorld *world, const CookPose *pose, uint32_t index) {
    const CookRoom *room = &world->rooms[index];
    const CookVec3 middle = box_middle(room->bounds.box);
    add_box(pen, cook_room_volume(world, pose, index).box, ROOM_COLOUR);
    for (uint32_t i = 0; i < room->doors.count; i++) {
        const CookRoom *other = &world->rooms[world->doors[room->doors.first + i].to];
        add_line(pen, middle, vec3_lerp(middle, box_middle(other->bounds.box), 0.5F), DOOR_COLOUR);
    }
}

size_t cook_overlay_lines(const CookWorld *world, const CookFrame *frame, CookLineEnd *ends, size_t capacity) {
    const CookVisible *visible = frame->visible;
    Pen pen = {ends, capacity, 0};
    for (uint32_t i = 0; i < visible->object_count; i++) {
        add_box(&pen, cook_object_volume(world, frame->pose, visible->objects[i]).box, OBJECT_COLOUR);
    }
    for (uint32_t i = 0; i < visible->room_count; i++) {
        add_room(&pen, world, frame->pose, visible->rooms[i]);
    }
    for (uint32_t i = 0; i < world->opening_count; i++) {
        const CookOpening *opening = &world->openings[i];
        if (is_visible(visible, opening->rooms[0]) || is_visible(visible, opening->rooms[1])) {
            add_box(&pen, opening->box, opening->flags & COOK_OPENING_SIGHT_ONLY ? SIGHT_ONLY_COLOUR : OPENING_COLOUR);
        }
    }
    return pen.count;
}
