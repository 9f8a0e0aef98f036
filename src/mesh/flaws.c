#include "mesh/flaws.h"

#include "mesh/faces.h"
#include "runtime/transform.h"

// Up to a triangle's worth of points are stray when the mesh is this many times smaller without them.
#define STRAY_RATIO 20
#define MOST_FACES_AT_A_BOX_CORNER 6
#define MOST_STRAYS 3
#define POINTS_PER_STRAY 7 // with fewer, the strays are more likely the far end of a pipe
#define CENTRE_SAMPLES (2 * MOST_STRAYS + 1)

// From here on, float32's steps are 1/128 or more. That harms a mesh which spans fewer than so many of them.
#define FAR_COORDINATE 65536.0F
#define FEWEST_STEPS 1024

static float largest_component(CookVec3 v) {
    return vec3_largest(vec3_abs(v));
}

// The median of a few points, which strays cannot pull away from the rest.
static CookVec3 typical_point(const CookVec3 *points, uint32_t count) {
    CookVec3 sorted[CENTRE_SAMPLES];
    for (uint32_t i = 0; i < CENTRE_SAMPLES; i++) {
        CookVec3 point = points[(uint64_t)i * count / CENTRE_SAMPLES];
        for (uint32_t k = 0; k < i; k++) {
            const CookVec3 lower = vec3_min(sorted[k], point);
            point = vec3_max(sorted[k], point);
            sorted[k] = lower;
        }
        sorted[i] = point;
    }
    return sorted[MOST_STRAYS];
}

// The tip of a spear or an icicle is far from the rest by design: it has a face to every point of the base's rim.
static bool is_tip(const Surface *surface, uint32_t point) {
    uint32_t faces = 0;
    for (size_t i = 0; i < 3 * (size_t)surface->triangle_count; i++) {
        faces += surface->point_of[surface->source->faces[surface->faces[i / 3]].positions.index[i % 3]] == point;
    }
    return faces > MOST_FACES_AT_A_BOX_CORNER && faces + 2 >= surface->point_count;
}

static void find_stray(Flaws *flaws, const Surface *surface, CookBox box) {
    if (surface->point_count < CENTRE_SAMPLES) {
        return;
    }
    const CookVec3 centre = typical_point(surface->points, surface->point_count);
    const float size = largest_component(box_size(box));
    const uint32_t most = min_u32(MOST_STRAYS, surface->point_count / POINTS_PER_STRAY);
    uint32_t strays = 0;
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < surface->point_count && strays <= most; i++) {
        const float distance = largest_component(vec3_sub(surface->points[i], centre));
        strays += distance > size / STRAY_RATIO;
        if (distance > flaws->stray_distance) {
            farthest = i;
            flaws->stray_distance = distance;
            flaws->stray = axes_to_source(surface->settings->axes, surface->points[i]);
        }
    }
    flaws->has_stray = strays <= most && !is_tip(surface, farthest);
}

static float farthest_if_too_far(CookBox box) {
    const float farthest = box_magnitude(box);
    const float step = nextafterf(farthest, INFINITY) - farthest;
    return farthest >= FAR_COORDINATE && largest_component(box_size(box)) < FEWEST_STEPS * step ? farthest : 0;
}

static uint32_t unmapped_material(const Surface *surface) {
    for (uint32_t draw = 0; !surface->source->uv_faces && draw < surface->draw_count; draw++) {
        for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
            if (surface->scene->materials[surface->draws[draw].material].maps[slot].bitmap) {
                return surface->draws[draw].material;
            }
        }
    }
    return COOK_NONE;
}

void flaws_find(Flaws *flaws, const Surface *surface, CookBox box) {
    const AseMesh *mesh = surface->source;
    // What only the grid has closed up is no flaw of the file.
    for (uint32_t face = 0; surface->triangle_count < mesh->face_count && face < mesh->face_count; face++) {
        if (face_is_dropped(mesh->positions, mesh->faces[face].positions)) {
            tally_add(&flaws->dropped, face);
        }
    }
    flaws->unmapped_material = unmapped_material(surface);
    if (surface->triangle_count == 0) {
        flaws->lost_to_grid = flaws->dropped.count < mesh->face_count;
        if (mesh->face_count) {
            const CookVec3 point = mesh->positions[mesh->faces[0].positions.index[0]];
            flaws->farthest = farthest_if_too_far((CookBox){point, point});
        }
        return;
    }
    flaws->farthest = farthest_if_too_far(box);
    find_stray(flaws, surface, box);
    if (surface->settings->effort == EFFORT_CHECK) {
        flaws->topology = topology_examine(surface);
    }
}

// Which object a report is about.
typedef struct Subject {
    Diagnostics *diagnostics;
    Place place;
    const char *name;
    const AseMesh *mesh;
} Subject;

#define REPORT(subject, code, format, ...)                                                                            \
    report((subject)->diagnostics, code, (subject)->place, (subject)->name, "object \"%s\" " format, (subject)->name, \
           __VA_ARGS__)

static const char *point_text(const Subject *subject, CookVec3 point) {
    return text_format(subject->diagnostics->arena, "(%g, %g, %g)", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

// Such as "3 faces (see face 12 at (1, 2, 3))", where the place is the face's middle.
static const char *tally_text(const Subject *subject, Tally tally, const char *noun) {
    const uint32_t *corners = subject->mesh->faces[tally.face].positions.index;
    const CookVec3 *positions = subject->mesh->positions;
    const CookVec3 sum = vec3_add(vec3_add(positions[corners[0]], positions[corners[1]]), positions[corners[2]]);
    return text_format(subject->diagnostics->arena, "%u %s%s, %s MESH_FACE %u near %s,", tally.count, noun,
                       tally.count == 1 ? "" : "s", tally.count == 1 ? "at" : "as at", tally.face,
                       point_text(subject, vec3_scale(sum, 1.0F / 3)));
}

static void report_faces(const Flaws *flaws, const Subject *subject) {
    if (flaws->dropped.count) {
        REPORT(subject, CODE_FACE_DROPPED, "has %s with two corners in one place, and so left out; weld its vertices",
               tally_text(subject, flaws->dropped, "face"));
    }
    if (flaws->topology.duplicates.count) {
        REPORT(subject, CODE_FACE_DUPLICATE,
               "has %s exactly on top of another, where they can flicker; delete the copies",
               tally_text(subject, flaws->topology.duplicates, "face"));
    }
    if (flaws->topology.reversed.count) {
        REPORT(subject, CODE_WINDING_INCONSISTENT,
               "has %s between faces that point opposite ways, which can show as a hole; flip the wrong faces, or "
               "unify the normals",
               tally_text(subject, flaws->topology.reversed, "edge"));
    }
    if (flaws->normals.all_replaced) {
        REPORT(subject, CODE_NORMALS_REBUILT, "has normals that do not fit its faces, so %s",
               "its smoothing groups were used; reset its transform (Reset XForm) and export it again");
    } else if (flaws->normals.missing.count) {
        REPORT(subject, CODE_NORMALS_REBUILT,
               "has %s whose normal is zero, missing or not a number, so its smoothing groups were used there; delete "
               "faces with no area, or reset its normals",
               tally_text(subject, flaws->normals.missing, "corner"));
    }
}

void flaws_report(const Flaws *flaws, const AseFile *file, const AseMesh *mesh, Diagnostics *diagnostics) {
    const AseNode *node = &file->scene.nodes[mesh->node];
    const Subject subject = {diagnostics, {file->path, node->line}, ase_text(&file->scene, node->name), mesh};
    report_faces(flaws, &subject);
    if (flaws->unmapped_material != COOK_NONE) {
        REPORT(&subject, CODE_UV_MISSING,
               "has no UVs, so the texture of material \"%s\" shows as one colour; map it (UVW Map), and export with "
               "Mapping Coordinates ticked",
               ase_text(&file->scene, file->scene.materials[flaws->unmapped_material].name));
    }
    if (flaws->has_stray) {
        REPORT(&subject, CODE_VERTEX_STRAY,
               "has a vertex at %s, %g from the rest, which blows up its bounds; move it back or delete it",
               point_text(&subject, flaws->stray), flaws->stray_distance);
    }
    if (flaws->farthest > 0) {
        REPORT(&subject, CODE_COORDINATES_FAR,
               "is %g from the origin, where float32 moves in steps of %g, too coarse for its size; move the level "
               "nearer the origin",
               flaws->farthest, nextafterf(flaws->farthest, INFINITY) - flaws->farthest);
    }
    if (flaws->lost_to_grid) {
        REPORT(&subject, CODE_GRID_TOO_COARSE, "is smaller than the grid, and %s",
               "has vanished; give --grid a smaller step");
    }
}
