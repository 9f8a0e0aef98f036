#include "level/tracks.h"

#include "runtime/animation.h"

enum {
    POLAR_STEPS = 100 // each halves a scale that is far from 1, and the last few square the error
};

// Matrices have four decimals, which leaves this much shear on one that has none.
static const float shear_noise = 2e-4F;

static bool track_changes(const CookKey *keys, CookRange track) {
    for (uint32_t i = 1; i < track.count; i++) {
        for (int part = 0; part < 4; part++) {
            if (keys[track.first + i].value[part] != keys[track.first].value[part]) {
                return true;
            }
        }
    }
    return false;
}

bool tracks_change(const AseScene *scene, const AseNode *node) {
    bool changes = false;
    for (int channel = 0; channel < COOK_CHANNEL_COUNT; channel++) {
        changes |= track_changes(scene->keys, node->animation.tracks[channel]);
    }
    return changes;
}

static CookVec3 key_vector(const CookKey *key) {
    return (CookVec3){key->value[0], key->value[1], key->value[2]};
}

static CookKey make_key(float time, CookVec3 v, float last) {
    return (CookKey){time, {v.x + 0.0F, v.y + 0.0F, v.z + 0.0F, last + 0.0F}};
}

static CookKey key_in_axes(CookAxes axes, CookChannel channel, const CookKey *key) {
    const CookVec3 v = key_vector(key);
    if (axes == COOK_AXES_SOURCE) {
        return make_key(key->time, v, key->value[3]);
    }
    // Both other choices swap Y and Z. D3D's mirrors, which reverses a rotation; GL's then negates the new Z.
    const bool mirrors = axes == COOK_AXES_D3D;
    const CookVec3 signs[COOK_CHANNEL_COUNT][2] = {
        [COOK_CHANNEL_POSITION] = {{1, 1, -1}, {1, 1, 1}},
        [COOK_CHANNEL_ROTATION] = {{1, 1, -1}, {-1, -1, -1}},
        [COOK_CHANNEL_SCALE] = {{1, 1, 1}, {1, 1, 1}},
        [COOK_CHANNEL_SHEAR] = {{-1, -1, 1}, {1, 1, 1}},
    };
    const CookVec3 sign = signs[channel][mirrors];
    return make_key(key->time, (CookVec3){sign.x * v.x, sign.y * v.z, sign.z * v.y}, key->value[3]);
}

static CookMatrix transposed(const CookMatrix *m) {
    return (CookMatrix){{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}, {0, 0, 0}};
}

// The rotation of the polar decomposition, by Newton's method (Higham, "Computing the polar decomposition", 1986).
// As in 3ds Max, a mirror counts as a scale that is negative along all three axes.
static CookMatrix nearest_rotation(CookMatrix m) {
    m.origin = (CookVec3){0, 0, 0};
    for (int step = 0; step < POLAR_STEPS; step++) {
        const CookMatrix inverse = matrix_inverse(&m);
        const CookMatrix other = transposed(&inverse);
        const CookMatrix mean = {vec3_lerp(m.x, other.x, 0.5F), vec3_lerp(m.y, other.y, 0.5F),
                                 vec3_lerp(m.z, other.z, 0.5F), m.origin};
        if (!matrix_is_finite(&mean)) {
            return matrix_identity();
        }
        const float moved = vec3_length(vec3_sub(mean.x, m.x)) + vec3_length(vec3_sub(mean.y, m.y)) +
                            vec3_length(vec3_sub(mean.z, m.z));
        m = mean;
        if (moved < 1e-5F) {
            break;
        }
    }
    const float sign = matrix_determinant(&m) < 0 ? -1.0F : 1.0F;
    return (CookMatrix){vec3_scale(m.x, sign), vec3_scale(m.y, sign), vec3_scale(m.z, sign), m.origin};
}

static CookKey rotation_key(float time, const CookMatrix *m) {
    const Quaternion q =
        quaternion_of_axes((const double[]){m->x.x, m->x.y, m->x.z}, (const double[]){m->y.x, m->y.y, m->y.z},
                           (const double[]){m->z.x, m->z.y, m->z.z});
    return make_key(time, (CookVec3){(float)q.x, (float)q.y, (float)q.z}, (float)q.w);
}

static CookRange add_key(Build *build, CookKey key) {
    LIST_PUSH(build->arena, &build->tables.keys, key);
    return (CookRange){build->tables.keys.count - 1, 1};
}

static CookRange copy_track(Build *build, const AseScene *scene, CookRange track, CookChannel channel) {
    const CookRange copy = {build->tables.keys.count,
                            track_changes(scene->keys, track) ? track.count : track.count > 0};
    for (uint32_t i = 0; i < copy.count; i++) {
        add_key(build, key_in_axes(build->settings->axes, channel, &scene->keys[track.first + i]));
    }
    return copy;
}

static void negate_track(CookKey *keys, CookRange track) {
    for (CookKey *key = keys + track.first; key < keys + track.first + track.count; key++) {
        *key = make_key(key->time, vec3_scale(key_vector(key), -1), 0);
    }
}

static float largest_value(const CookKey *keys, CookRange track) {
    float largest = 0;
    for (uint32_t i = 0; i < track.count; i++) {
        largest = max_float(largest, vec3_largest(vec3_abs(key_vector(&keys[track.first + i]))));
    }
    return largest;
}

// What is left of `local` once its stretch at the time of export is undone. Max samples a mirrored node's scale
// without its sign, which is put back here.
static CookMatrix undo_stretch(Build *build, const CookAnimation *animation, float time, const CookMatrix *local) {
    CookKey *keys = build->tables.keys.items;
    CookMatrix stretch = cook_animation_frame(keys, animation, time).stretch;
    if (matrix_determinant(local) < 0 && matrix_determinant(&stretch) > 0) {
        negate_track(keys, animation->tracks[COOK_CHANNEL_SCALE]);
        negate_track(keys, animation->tracks[COOK_CHANNEL_SHEAR]);
        stretch = cook_animation_frame(keys, animation, time).stretch;
    }
    const CookMatrix inverse = matrix_inverse(&stretch);
    return matrix_is_finite(&inverse) ? matrix_then(&inverse, local) : *local;
}

uint32_t tracks_add(Build *build, const AseScene *scene, const AseNode *node, const CookMatrix *local) {
    CookAnimation animation;
    CookRange *tracks = animation.tracks;
    for (int channel = 0; channel < COOK_CHANNEL_COUNT; channel++) {
        tracks[channel] = copy_track(build, scene, node->animation.tracks[channel], channel);
    }
    const float time = scene->timing->exported;
    const bool has_scale = tracks[COOK_CHANNEL_SCALE].count > 0;
    const CookMatrix rotation = nearest_rotation(has_scale ? undo_stretch(build, &animation, time, local) : *local);
    if (!has_scale) {
        const CookMatrix back = transposed(&rotation);
        const CookMatrix s = matrix_then(local, &back);
        tracks[COOK_CHANNEL_SCALE] = add_key(build, make_key(time, (CookVec3){s.x.x, s.y.y, s.z.z}, 0));
        tracks[COOK_CHANNEL_SHEAR] = add_key(build, make_key(time, (CookVec3){s.y.z, s.z.x, s.x.y}, 0));
    }
    const CookKey *keys = build->tables.keys.items;
    if (largest_value(keys, tracks[COOK_CHANNEL_SHEAR]) <=
        shear_noise * (1 + largest_value(keys, tracks[COOK_CHANNEL_SCALE]))) {
        build->tables.keys.count -= tracks[COOK_CHANNEL_SHEAR].count;
        tracks[COOK_CHANNEL_SHEAR] = (CookRange){0, 0};
    }
    if (!tracks[COOK_CHANNEL_POSITION].count) {
        tracks[COOK_CHANNEL_POSITION] = add_key(build, make_key(time, local->origin, 0));
    }
    if (!tracks[COOK_CHANNEL_ROTATION].count) {
        tracks[COOK_CHANNEL_ROTATION] = add_key(build, rotation_key(time, &rotation));
    }
    LIST_PUSH(build->arena, &build->tables.animations, animation);
    return build->tables.animations.count - 1;
}
