// The order of a frame's draws, and its light.
#include "cook/drawing.h"

#include "base/vector.h"
#include "runtime/sort.h"

enum {
    METHOD_COUNT = COOK_METHOD_BLENDED + 1,
};

CookProjection cook_eye_projection(const CookCamera *camera, CookAxes axes) {
    CookCamera at_origin = *camera;
    at_origin.eye = (CookVec3){0, 0, 0};
    return cook_view_projection(&at_origin, axes, COOK_DEPTH_ONE_TO_ZERO);
}

static CookDrawCall front_of_mesh(const CookWorld *world, const CookFrame *frame, uint32_t object, uint32_t mesh) {
    const CookVec3 middle = box_middle(cook_object_volume(world, frame->pose, object).box);
    const CookMatrix matrix = cook_mesh_matrix(world, frame->pose, object, mesh);
    const bool is_mirrored = matrix_determinant(&matrix) < 0;
    return (CookDrawCall){
        .object = object,
        .mesh = mesh,
        .clockwise = (world->summary->axes == COOK_AXES_D3D) != is_mirrored,
        .distance = vec3_length(vec3_sub(middle, frame->camera.eye)),
        .matrix = matrix,
        .normal_matrix = matrix_for_normals(&matrix),
        .handedness = is_mirrored ? -1.0F : 1.0F,
    };
}

static CookDrawCall back_of(CookDrawCall call) {
    const CookMatrix turn_round = {.x = {-1, 0, 0}, .y = {0, -1, 0}, .z = {0, 0, -1}};
    call.back = true;
    call.clockwise = !call.clockwise;
    call.normal_matrix = matrix_then(&call.normal_matrix, &turn_round);
    call.handedness = -call.handedness;
    return call;
}

// Advances each method's cursor, and unless `calls` is NULL writes the calls there.
static void visit_mesh(const CookWorld *world, const CookFrame *frame, uint32_t object, uint32_t mesh,
                       size_t cursors[METHOD_COUNT], CookDrawCall *calls) {
    CookDrawCall call = calls ? front_of_mesh(world, frame, object, mesh) : (CookDrawCall){0};
    const CookRange draws = world->meshes[mesh].draws;
    for (call.draw = draws.first; call.draw < draws.first + draws.count; call.draw++) {
        const CookMaterial *material = &world->materials[world->draws[call.draw].material];
        call.method = material->method;
        if (calls && material->two_sided) {
            calls[cursors[call.method]] = back_of(call);
        }
        cursors[call.method] += material->two_sided;
        if (calls) {
            calls[cursors[call.method]] = call;
        }
        cursors[call.method]++;
    }
}

static void visit_frame(const CookWorld *world, const CookFrame *frame, size_t cursors[METHOD_COUNT],
                        CookDrawCall *calls) {
    for (uint32_t i = 0; i < frame->visible->object_count; i++) {
        const uint32_t object = frame->visible->objects[i];
        const CookRange meshes = world->objects[object].meshes;
        for (uint32_t mesh = meshes.first; mesh < meshes.first + meshes.count; mesh++) {
            visit_mesh(world, frame, object, mesh, cursors, calls);
        }
    }
}

// No two calls tie, so the order cannot depend on what else is in the list.
static bool blends_before(const CookDrawCall *a, const CookDrawCall *b) {
    if (a->distance != b->distance) {
        return a->distance > b->distance;
    }
    if (a->object != b->object || a->draw != b->draw) {
        return a->object != b->object ? a->object < b->object : a->draw < b->draw;
    }
    return a->back;
}

size_t cook_draw_calls(const CookWorld *world, const CookFrame *frame, CookDrawCall *calls, size_t capacity) {
    size_t counts[METHOD_COUNT] = {0};
    visit_frame(world, frame, counts, NULL);
    const size_t solid = counts[COOK_METHOD_OPAQUE] + counts[COOK_METHOD_CUT_OUT];
    const size_t total = solid + counts[COOK_METHOD_BLENDED];
    if (total && total <= capacity) {
        size_t cursors[METHOD_COUNT] = {0, counts[COOK_METHOD_OPAQUE], solid};
        visit_frame(world, frame, cursors, calls);
        SORT_IN_PLACE(CookDrawCall, calls + solid, total - solid, blends_before);
    }
    return total;
}

CookLighting cook_lighting(CookAxes axes) {
    // A floor shows its own colour, and the six sides of a box all differ.
    const CookVec3 to_light = {0.18F, -0.4F, 0.89867F};
    const float diffuse = 0.38F;
    return (CookLighting){
        .to_light = axes_from_source(axes, to_light),
        .ambient = 1 - diffuse * to_light.z,
        .diffuse = diffuse,
        .background = {0.0144F, 0.0176F, 0.0232F},
    };
}

float cook_shininess(const CookMaterial *material) {
    const bool has_highlight = material->specular[0] > 0 || material->specular[1] > 0 || material->specular[2] > 0;
    // 3ds Max's exponent, and four times that to turn Phong's into Blinn's.
    return has_highlight ? 4 * exp2f(10 * clamp_float(material->glossiness, 0, 1)) : 0;
}
