#include "mesh/faces.h"

#include "mesh/grid.h"

#define REMEMBERED_IDS 32

typedef struct DrawFinder {
    LIST(CookDraw) draws;
    Names draw_of_material;
    struct {
        uint32_t material_id;
        uint32_t draw_plus_one;
    } recent[REMEMBERED_IDS];
} DrawFinder;

static uint32_t find_draw(DrawFinder *finder, const Surface *surface, uint32_t material_id) {
    const uint32_t slot = material_id % REMEMBERED_IDS;
    if (finder->recent[slot].draw_plus_one && finder->recent[slot].material_id == material_id) {
        return finder->recent[slot].draw_plus_one - 1;
    }
    Arena *scratch = surface->worker->scratch;
    const AseNode *node = &surface->scene->nodes[surface->source->node];
    const uint32_t material = ase_face_material(surface->scene, node->material, material_id);
    const Bytes key = {(const uint8_t *)&material, sizeof material};
    const uint32_t draw = names_intern_bytes(scratch, &finder->draw_of_material, key, finder->draws.count);
    if (draw == finder->draws.count) {
        LIST_PUSH(scratch, &finder->draws, (CookDraw){.material = material});
    }
    finder->recent[slot].material_id = material_id;
    finder->recent[slot].draw_plus_one = draw + 1;
    return draw;
}

static const CookVec3 *snapped_positions(const Surface *surface) {
    const AseMesh *source = surface->source;
    const float steps = surface->steps_per_unit;
    CookVec3 *snapped = ARENA_ARRAY(surface->worker->scratch, CookVec3, source->position_count);
    for (uint32_t i = 0; i < source->position_count; i++) {
        const CookVec3 p = source->positions[i];
        snapped[i] = (CookVec3){grid_snap(p.x, steps), grid_snap(p.y, steps), grid_snap(p.z, steps)};
    }
    return snapped;
}

// Lists the faces that stay, and sets `used` for their positions.
static uint32_t keep_faces(const AseMesh *source, const CookVec3 *positions, uint32_t *kept, uint32_t *used) {
    const AseFace *faces = source->faces;
    const uint32_t face_count = source->face_count;
    uint32_t count = 0;
    for (uint32_t face = 0; face < face_count; face++) {
        const AseCorners corners = faces[face].positions;
        if (!face_is_dropped(positions, corners)) {
            used[corners.index[0]] = used[corners.index[1]] = used[corners.index[2]] = 1;
            kept[count++] = face;
        }
    }
    return count;
}

// Turns each mark in `used` into the index of that position's point.
static void keep_points(Surface *surface, const CookVec3 *positions, uint32_t *used) {
    const uint32_t position_count = surface->source->position_count;
    const CookAxes axes = surface->settings->axes;
    uint32_t count = 0;
    for (uint32_t position = 0; position < position_count; position++) {
        if (used[position]) {
            used[position] = count;
            surface->points[count++] = axes_from_source(axes, positions[position]);
        }
    }
    surface->point_count = count;
    surface->point_of = used;
}

// Materials are merged only once their images are cooked, and then draws can merge only where they are neighbours. So
// each draw goes just after the last one that has the same image, or no image and the same colour. Returns the draw
// that follows each one; draw 0 comes first.
static const uint32_t *chain_alike(const Surface *surface, const CookDraw *draws, uint32_t count) {
    Arena *scratch = surface->worker->scratch;
    uint32_t *after = ARENA_ARRAY(scratch, uint32_t, count);
    uint32_t *last_alike = ARENA_ARRAY(scratch, uint32_t, count);
    Names first_of_look = {0};
    for (uint32_t draw = 0, last = 0; draw < count; draw++) {
        const AseMaterial *material = &surface->scene->materials[draws[draw].material];
        const char *bitmap = ase_text(surface->scene, material->maps[COOK_MAP_DIFFUSE].bitmap);
        const Bytes look =
            *bitmap ? bytes_of_text(bitmap) : (Bytes){(const uint8_t *)material->diffuse, sizeof material->diffuse};
        const uint32_t first = names_intern_bytes(scratch, &first_of_look, look, draw);
        const uint32_t before = first == draw ? last : last_alike[first];
        after[draw] = before == last ? COOK_NONE : after[before];
        after[before] = draw ? draw : COOK_NONE;
        last = before == last ? draw : last;
        last_alike[first] = draw;
    }
    return after;
}

static void sort_into_draws(Surface *surface, const uint32_t *kept) {
    const AseFace *faces = surface->source->faces;
    const uint32_t count = surface->triangle_count;
    DrawFinder finder = {0};
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const uint32_t material_id = faces[kept[first]].material_id;
        while (end < count && faces[kept[end]].material_id == material_id) {
            end++;
        }
        const uint32_t draw = find_draw(&finder, surface, material_id);
        finder.draws.items[draw].index_count += 3 * (end - first);
    }
    surface->draws = finder.draws.items;
    surface->draw_count = finder.draws.count;
    surface->faces = kept;
    if (finder.draws.count <= 1) {
        return;
    }

    uint32_t *next = ARENA_ARRAY(surface->worker->scratch, uint32_t, finder.draws.count);
    CookDraw *draws = ARENA_ARRAY(surface->worker->scratch, CookDraw, finder.draws.count);
    const uint32_t *after = chain_alike(surface, finder.draws.items, finder.draws.count);
    for (uint32_t i = 0, draw = 0, first_index = 0; i < finder.draws.count; i++, draw = after[draw]) {
        draws[i] = finder.draws.items[draw];
        draws[i].first_index = first_index;
        next[draw] = first_index / 3;
        first_index += draws[i].index_count;
    }
    surface->draws = draws;
    uint32_t *sorted = ARENA_ARRAY(surface->worker->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sorted[next[find_draw(&finder, surface, faces[kept[i]].material_id)]++] = kept[i];
    }
    surface->faces = sorted;
}

void faces_group(Surface *surface) {
    const AseMesh *source = surface->source;
    uint32_t *kept = ARENA_ARRAY(surface->worker->scratch, uint32_t, source->face_count);
    uint32_t *point_of = ARENA_ZEROED(surface->worker->scratch, uint32_t, source->position_count);
    const CookVec3 *positions = surface->steps_per_unit ? snapped_positions(surface) : source->positions;
    surface->triangle_count = keep_faces(source, positions, kept, point_of);
    keep_points(surface, positions, point_of);
    sort_into_draws(surface, kept);
}
