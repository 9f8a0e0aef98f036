// Reads the settings of lights, of cameras, and of the scene's clock.
#include "source/ase_parser.h"

#include "base/angle.h"

static const float radians_per_degree = (float)(ANGLE_PI / 180);

// In 3ds Max both look down their -Z axis.
static const CookAim default_aim = {.forward = {0, 0, -1}, .up = {0, 1, 0}, .target = COOK_NONE};

void ase_add_settings(AseParser *parser, AseNode *node) {
    if (node->kind == COOK_NODE_LIGHT) {
        node->settings = parser->lights.count;
        const CookLight light = {
            .flags = COOK_LIGHT_ON, .colour = {1, 1, 1}, .intensity = 1, .aspect = 1, .aim = default_aim};
        LIST_PUSH(parser->scratch, &parser->lights, light);
    } else if (node->kind == COOK_NODE_CAMERA) {
        node->settings = parser->cameras.count;
        const CookSceneCamera camera = {.field_of_view = 45 * radians_per_degree, .far_clip = 1000, .aim = default_aim};
        LIST_PUSH(parser->scratch, &parser->cameras, camera);
        parser->has_clip_planes = false;
    }
}

CookAim *ase_node_aim(const AseParser *parser, const AseNode *node) {
    if (node->settings == COOK_NONE) {
        return NULL;
    }
    return node->kind == COOK_NODE_LIGHT ? &parser->lights.items[node->settings].aim
                                         : &parser->cameras.items[node->settings].aim;
}

static void set_flag(CookLight *light, CookLightFlag flag, bool set) {
    light->flags = set ? light->flags | flag : light->flags & ~(uint32_t)flag;
}

static void read_cone(AseParser *parser, const CookLight *light, float *size) {
    if (ase_read_floats(parser, size, 1) && light->kind == COOK_LIGHT_SPOT) {
        *size *= radians_per_degree;
    }
}

static void read_light(AseParser *parser, CookLight *light) {
    switch (parser->tag) {
    case ASE_TAG_LIGHT_TYPE:
        // Max writes no word for a directional light that has a target.
        light->kind = ase_string_is(parser, "Omni")                                       ? COOK_LIGHT_POINT
                      : ase_string_is(parser, "Directional") || ase_string_is(parser, "") ? COOK_LIGHT_DIRECTIONAL
                                                                                          : COOK_LIGHT_SPOT;
        break;
    case ASE_TAG_LIGHT_SHADOWS:
        set_flag(light, COOK_LIGHT_SHADOWS, !ase_string_is(parser, "Off"));
        break;
    case ASE_TAG_LIGHT_USELIGHT:
        set_flag(light, COOK_LIGHT_ON, ase_read_index(parser) != 0);
        break;
    case ASE_TAG_LIGHT_SPOTSHAPE:
        set_flag(light, COOK_LIGHT_RECTANGULAR, ase_string_is(parser, "Rect"));
        break;
    case ASE_TAG_LIGHT_COLOR:
        ase_read_floats(parser, light->colour, 3);
        break;
    case ASE_TAG_LIGHT_INTENS:
        ase_read_floats(parser, &light->intensity, 1);
        break;
    case ASE_TAG_LIGHT_ASPECT:
        ase_read_floats(parser, &light->aspect, 1);
        light->aspect = light->aspect > 0 ? light->aspect : 1;
        break;
    case ASE_TAG_LIGHT_HOTSPOT:
    case ASE_TAG_LIGHT_FALLOFF:
        read_cone(parser, light, parser->tag == ASE_TAG_LIGHT_HOTSPOT ? &light->hotspot : &light->falloff);
        break;
    case ASE_TAG_LIGHT_ATTNSTART:
    case ASE_TAG_LIGHT_ATTNEND:
        ase_read_floats(parser, parser->tag == ASE_TAG_LIGHT_ATTNSTART ? &light->fade_start : &light->fade_end, 1);
        break;
    case ASE_TAG_LIGHT_TDIST:
        ase_read_floats(parser, &light->aim.target_distance, 1);
        break;
    default:
        break;
    }
}

static void read_camera(AseParser *parser, CookSceneCamera *camera) {
    const AseTag tag = parser->tag;
    const bool is_plane = tag == ASE_TAG_CAMERA_HITHER || tag == ASE_TAG_CAMERA_YON;
    const bool is_range = tag == ASE_TAG_CAMERA_NEAR || tag == ASE_TAG_CAMERA_FAR;
    parser->has_clip_planes |= is_plane;
    if (is_plane || (is_range && !parser->has_clip_planes)) {
        const bool is_near = tag == ASE_TAG_CAMERA_HITHER || tag == ASE_TAG_CAMERA_NEAR;
        ase_read_floats(parser, is_near ? &camera->near_clip : &camera->far_clip, 1);
    } else if (tag == ASE_TAG_CAMERA_FOV) {
        ase_read_floats(parser, &camera->field_of_view, 1);
    } else if (tag == ASE_TAG_CAMERA_TDIST) {
        ase_read_floats(parser, &camera->aim.target_distance, 1);
    }
}

void ase_read_settings(AseParser *parser, const AseBlock *home) {
    const AseNode *node = &parser->nodes.items[home->index];
    if (node->kind == COOK_NODE_LIGHT) {
        read_light(parser, &parser->lights.items[node->settings]);
    } else if (node->kind == COOK_NODE_CAMERA) {
        read_camera(parser, &parser->cameras.items[node->settings]);
    }
}

// The clock matters only to animation, so a static file with a useless one raises nothing.
void ase_read_clock(AseParser *parser) {
    AseClock *clock = &parser->clock;
    float value;
    if (ase_read_some_floats(parser, &value, 1) != 1 || fabsf(value) > ASE_MAX_TICKS) {
        return;
    }
    if (parser->tag == ASE_TAG_TIMEVALUE) {
        clock->exported_tick = value;
    } else if (parser->tag == ASE_TAG_SCENE_FIRSTFRAME) {
        clock->first_frame = value;
    } else if (parser->tag == ASE_TAG_SCENE_LASTFRAME) {
        clock->last_frame = value;
    } else if (value >= 1) {
        *(parser->tag == ASE_TAG_SCENE_FRAMESPEED ? &clock->frames_per_second : &clock->ticks_per_frame) = value;
    }
}

AseTiming ase_timing(const AseClock *clock) {
    const float last_frame = clock->last_frame > clock->first_frame ? clock->last_frame : clock->first_frame;
    return (AseTiming){clock->first_frame / clock->frames_per_second, last_frame / clock->frames_per_second,
                       ase_seconds(clock, clock->exported_tick)};
}
