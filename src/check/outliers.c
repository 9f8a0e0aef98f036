// A room's core starts as its largest object and takes in the others, nearest first. Those left beyond a gap of
// several times its size are stray, if they amount to no more than half of it: a file may hold two goals of one pitch.
#include "check/outliers.h"

#include "base/ranking.h"
#include "runtime/transform.h"

#define STRAY_RATIO 4

static float longest_side(CookBox box) {
    return vec3_largest(box_size(box));
}

// Along the axis where it is widest; 0 for boxes that touch.
static float gap_between(CookBox a, CookBox b) {
    const CookBox shared = box_intersection(a, b);
    return max_float(0, longest_side((CookBox){shared.max, shared.min}));
}

static Place place_of(const Build *build, uint32_t room, uint32_t object) {
    const Asset *asset = &build->assets.items[room];
    const uint32_t own_count = asset->geometry.mesh_count;
    if (object < own_count) {
        return (Place){asset->path, asset->scene.nodes[asset->geometry.meshes[object].node].line};
    }
    return (Place){build->world.path, build->world.rooms.items[room].instances.items[object - own_count].line};
}

static void check_room(Build *build, uint32_t room) {
    const CookRange range = build->tables.rooms.items[room].objects;
    const CookObject *objects = build->tables.objects.items + range.first;
    CookBox core = objects[0].bounds.box;
    for (uint32_t i = 1; i < range.count; i++) {
        core = longest_side(objects[i].bounds.box) > longest_side(core) ? objects[i].bounds.box : core;
    }

    Arena *scratch = build->worker->scratch;
    uint32_t *apart = ARENA_ARRAY(scratch, uint32_t, range.count); // the objects that do not touch the largest
    uint64_t *gaps = ARENA_ARRAY(scratch, uint64_t, range.count);
    uint32_t count = 0;
    double total_size = 0;
    double size_left = 0; // of those that are apart
    for (uint32_t i = 0; i < range.count; i++) {
        const float gap = gap_between(core, objects[i].bounds.box);
        total_size += longest_side(objects[i].bounds.box);
        if (gap > 0 && objects[i].meshes.count > 0) {
            size_left += longest_side(objects[i].bounds.box);
            gaps[count] = key_of_float(gap);
            apart[count++] = i;
        }
    }
    const uint32_t *nearest_first = rank_keys(gaps, count, scratch);
    uint32_t joined = 0;
    for (; joined < count; joined++) {
        const CookBox box = objects[apart[nearest_first[joined]]].bounds.box;
        if (gap_between(core, box) > STRAY_RATIO * longest_side(core) && 3 * size_left <= total_size) {
            break;
        }
        core = box_union(core, box);
        size_left -= longest_side(box);
    }

    for (uint32_t i = joined; i < count; i++) {
        const uint32_t index = apart[nearest_first[i]];
        const CookObject *object = &objects[index];
        const char *name = build->tables.strings.items + object->name;
        const float gap = gap_between(core, object->bounds.box);
        if (gap > STRAY_RATIO * longest_side(core)) {
            report(build->diagnostics, CODE_OBJECT_STRAY, place_of(build, room, index), name,
                   "object \"%s\" is %g from the rest of room \"%s\", which is only %g across, and so blows up its "
                   "bounds; move it back, delete it, or export it with the room that it belongs to",
                   name, gap, build->world.rooms.items[room].id, longest_side(core));
        }
    }
}

void outliers_check(Build *build) {
    const ArenaMark mark = arena_mark(build->worker->scratch);
    for (uint32_t room = 0; room < build->tables.rooms.count; room++) {
        if (build->tables.rooms.items[room].objects.count > 1) {
            check_room(build, room);
        }
        arena_rewind(build->worker->scratch, mark);
    }
}
