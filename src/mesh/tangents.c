// As in Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008), which baking tools follow: each triangle's
// direction of u is flattened against the vertex's normal and weighted by its angle there.
#include "mesh/tangents.h"

#include "mesh/directions.h"
#include "mesh/grid.h"
#include "mesh/uv_transform.h"

#define POSITIVE_SIGN (3U << 30)

// The triangles of one draw and one sign that share a vertex.
typedef struct Frame {
    CookVec3 sum;
    uint32_t draw_plus_one; // 0 while no triangle has claimed the vertex
    uint32_t twin;          // the latest copy of the vertex; 0 for none
    bool mirrored;
} Frame;

typedef LIST(Frame) Frames;

static bool has_normal_map(const Surface *surface, uint32_t draw) {
    return surface->scene->materials[surface->draws[draw].material].maps[COOK_MAP_NORMAL].bitmap != 0;
}

static CookVec3 flattened(CookVec3 direction, CookVec3 normal) {
    return vec3_sub(direction, vec3_scale(normal, vec3_dot(direction, normal) / vec3_dot(normal, normal)));
}

// The vertex, or a copy of it, that has this draw's frame of this sign.
static uint32_t claim(Surface *surface, Frames *frames, uint32_t vertex, uint32_t draw, bool mirrored) {
    const Frame wanted = {.draw_plus_one = draw + 1, .twin = frames->items[vertex].twin, .mirrored = mirrored};
    if (!frames->items[vertex].draw_plus_one) {
        frames->items[vertex] = wanted;
    }
    if (frames->items[vertex].draw_plus_one == draw + 1 && frames->items[vertex].mirrored == mirrored) {
        return vertex;
    }
    for (uint32_t twin = wanted.twin; twin && frames->items[twin].draw_plus_one == draw + 1;
         twin = frames->items[twin].twin) {
        if (frames->items[twin].mirrored == mirrored) {
            return twin;
        }
    }
    frames->items[vertex].twin = surface->vertex_count;
    LIST_PUSH(surface->worker->scratch, frames, wanted);
    surface->vertices[surface->vertex_count] = surface->vertices[vertex];
    return surface->vertex_count++;
}

static void add_triangle(Surface *surface, Frames *frames, uint32_t draw, const UvTransform *to_map,
                         uint32_t *corners) {
    CookVertex vertices[3];
    AseUv uvs[3];
    for (unsigned i = 0; i < 3; i++) {
        vertices[i] = surface->vertices[corners[i]].base;
        uvs[i] = uv_transformed(to_map, (AseUv){vertices[i].u, vertices[i].v});
    }
    const CookVec3 ab = vec3_sub(vertices[1].position, vertices[0].position);
    const CookVec3 ac = vec3_sub(vertices[2].position, vertices[0].position);
    const CookVec3 bc = vec3_sub(ac, ab);
    const AseUv to_b = {uvs[1].u - uvs[0].u, uvs[1].v - uvs[0].v};
    const AseUv to_c = {uvs[2].u - uvs[0].u, uvs[2].v - uvs[0].v};
    const float uv_area = to_b.u * to_c.v - to_b.v * to_c.u;
    const CookVec3 along_u = vec3_scale(vec3_sub(vec3_scale(ab, to_c.v), vec3_scale(ac, to_b.v)), 1 / uv_area);
    const CookVec3 facing = vec3_cross(ab, ac);
    const float sine = vec3_length(facing);
    if (!vec3_is_finite(along_u) || !(sine > 0)) {
        return; // it has no direction of its own, and takes its neighbours'
    }
    const float cosines[] = {vec3_dot(ab, ac), -vec3_dot(ab, bc), vec3_dot(ac, bc)};
    for (unsigned i = 0; i < 3; i++) {
        const CookVec3 normal = cook_direction(vertices[i].normal);
        corners[i] = claim(surface, frames, corners[i], draw, (uv_area < 0) != (vec3_dot(normal, facing) < 0));
        Frame *frame = &frames->items[corners[i]];
        const CookVec3 direction = vec3_normalise(flattened(along_u, normal));
        frame->sum = vec3_add(frame->sum, vec3_scale(direction, angle_of(sine, cosines[i])));
    }
}

static CookDirection tangent_of(const Frame *frame, CookVec3 normal) {
    CookDirection tangent = direction_pack(flattened(frame->sum, normal));
    if (tangent == NO_DIRECTION) {
        tangent = direction_pack(flattened(fabsf(normal.x) < 0.8F ? (CookVec3){1, 0, 0} : (CookVec3){0, 1, 0}, normal));
    }
    return tangent | (frame->mirrored ? 0 : POSITIVE_SIGN);
}

// A triangle with no direction may have been left on a vertex that another draw claimed, which does no harm.
void tangents_add(Surface *surface) {
    for (uint32_t draw = 0; draw < surface->draw_count; draw++) {
        surface->has_tangents |= has_normal_map(surface, draw);
    }
    if (!surface->has_tangents) {
        return;
    }
    Arena *scratch = surface->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    const uint32_t room = surface->vertex_count + surface->vertex_count / 4;
    Frames frames = {ARENA_ZEROED(scratch, Frame, room), surface->vertex_count, room};
    for (uint32_t draw = 0; draw < surface->draw_count; draw++) {
        const CookDraw range = surface->draws[draw];
        const UvTransform to_map = uv_transform_of_map(&surface->scene->materials[range.material], COOK_MAP_NORMAL);
        for (uint32_t i = 0; has_normal_map(surface, draw) && i < range.index_count; i += 3) {
            add_triangle(surface, &frames, draw, &to_map, surface->indices + range.first_index + i);
        }
    }
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        Vertex *vertex = &surface->vertices[i];
        const CookDirection tangent = tangent_of(&frames.items[i], cook_direction(vertex->base.normal));
        vertex->tangent = surface->steps_per_unit ? grid_snap_direction(tangent) : tangent;
    }
    arena_rewind(scratch, mark);
}
