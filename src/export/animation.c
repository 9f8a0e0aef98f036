// The samplers of the one glTF animation. scene.c points a channel at them from each copy of a node.
#include "export/exporter.h"

#include "runtime/animation.h"

#include <string.h>

// Axes that turn between two keys do not do so evenly, so each span gets this many.
#define STRETCH_STEPS 4

typedef struct Animator {
    Exporter *exporter;
    float delay; // glTF has no negative times
    uint32_t sampler_count;
} Animator;

typedef struct Samples {
    float *times;
    float *values;
    uint32_t count;
    unsigned width;
} Samples;

static Samples samples_create(const Animator *animator, size_t most, unsigned width) {
    Arena *arena = animator->exporter->glb.arena;
    return (Samples){ARENA_ARRAY(arena, float, most), ARENA_ARRAY(arena, float, most *width), 0, width};
}

// Where the value goes. Times must rise, so one that rounding has merged with the last replaces it.
static float *sample_at(const Animator *animator, Samples *samples, float time) {
    const float delayed = time + animator->delay;
    if (samples->count == 0 || delayed > samples->times[samples->count - 1]) {
        samples->times[samples->count++] = delayed;
    }
    return samples->values + (size_t)(samples->count - 1) * samples->width;
}

static GlbAccessor key_accessor(Glb *glb, const float *values, uint32_t count, unsigned width) {
    const Bytes bytes = {(const uint8_t *)values, (size_t)count * width * sizeof *values};
    return (GlbAccessor){glb_add_view(glb, GLB_OTHER, bytes, 0), .component = GLB_FLOAT, .count = count,
                         .width = width};
}

static uint32_t add_sampler(Animator *animator, const Samples *samples) {
    Exporter *exporter = animator->exporter;
    Glb *glb = &exporter->glb;
    if (!exporter->animation) {
        exporter->animation = json_add(glb_array(glb->root, "animations"), NULL, cJSON_CreateObject());
    }
    cJSON *sampler = json_add(glb_array(exporter->animation, "samplers"), NULL, cJSON_CreateObject());
    GlbAccessor input = key_accessor(glb, samples->times, samples->count, 1);
    const GlbAccessor output = key_accessor(glb, samples->values, samples->count, samples->width);
    glb_measure(&input, samples->times);
    json_add(sampler, "input", json_integer(glb_add_accessor(glb, &input)));
    json_add(sampler, "output", json_integer(glb_add_accessor(glb, &output)));
    return animator->sampler_count++;
}

static void store_key(const Exporter *exporter, CookChannel channel, const float value[4], float *out) {
    const CookMatrix *axes = &exporter->to_gltf;
    const CookMatrix unsigned_axes = {vec3_abs(axes->x), vec3_abs(axes->y), vec3_abs(axes->z), axes->origin};
    const CookVec3 v =
        matrix_vector(channel == COOK_CHANNEL_SCALE ? &unsigned_axes : axes, (CookVec3){value[0], value[1], value[2]});
    if (channel == COOK_CHANNEL_ROTATION) {
        const float sign = matrix_determinant(axes); // a mirror reverses the sense of a turn
        quaternion_store((Quaternion){v.x * sign, v.y * sign, v.z * sign, value[3]}, out);
    } else {
        memcpy(out, &v, sizeof v);
    }
}

static uint32_t add_track(Animator *animator, const CookAnimation *animation, CookChannel channel) {
    const CookRange track = animation->tracks[channel];
    Samples samples = samples_create(animator, track.count, channel == COOK_CHANNEL_ROTATION ? 4 : 3);
    for (uint32_t i = 0; i < track.count; i++) {
        const CookKey *key = &animator->exporter->world->keys[track.first + i];
        store_key(animator->exporter, channel, key->value, sample_at(animator, &samples, key->time));
    }
    return add_sampler(animator, &samples);
}

// The times of the keys of SCALE and SHEAR together, in order.
static float *stretch_times(const Exporter *exporter, const CookAnimation *animation, uint32_t *count) {
    const CookKey *keys = exporter->world->keys;
    const CookRange scale = animation->tracks[COOK_CHANNEL_SCALE];
    const CookRange shear = animation->tracks[COOK_CHANNEL_SHEAR];
    *count = scale.count + shear.count;
    float *times = ARENA_ARRAY(exporter->glb.arena, float, *count);
    for (uint32_t a = 0, b = 0; a + b < *count;) {
        const bool from_scale =
            b == shear.count || (a < scale.count && keys[scale.first + a].time < keys[shear.first + b].time);
        times[a + b] = keys[from_scale ? scale.first + a : shear.first + b].time;
        *(from_scale ? &a : &b) += 1;
    }
    return times;
}

static void add_stretch(Animator *animator, const CookAnimation *animation, ExportedNode *node) {
    uint32_t count;
    const float *times = stretch_times(animator->exporter, animation, &count);
    Samples scales = samples_create(animator, (size_t)count * STRETCH_STEPS, 3);
    Samples inwards = samples_create(animator, (size_t)count * STRETCH_STEPS, 4);
    Samples outwards = samples_create(animator, (size_t)count * STRETCH_STEPS, 4);
    Parts parts = node->local;
    for (uint32_t i = 0; i < count; i++) {
        const float span = i + 1 < count ? times[i + 1] - times[i] : 0;
        for (unsigned step = 0; step < STRETCH_STEPS; step++) {
            const float time = times[i] + span * (float)step / STRETCH_STEPS;
            const Frame frame = cook_animation_frame(animator->exporter->world->keys, animation, time);
            const CookMatrix stretch = exporter_matrix(animator->exporter, &frame.stretch);
            parts_set_stretch(&parts, &stretch);
            memcpy(sample_at(animator, &scales, time), &parts.scale, sizeof parts.scale);
            quaternion_store(quaternion_reversed(parts.axes), sample_at(animator, &inwards, time));
            quaternion_store(parts.axes, sample_at(animator, &outwards, time));
        }
    }
    node->samplers[MOTION_SCALE] = add_sampler(animator, &scales);
    node->samplers[MOTION_INTO_AXES] = add_sampler(animator, &inwards);
    node->samplers[MOTION_OUT_OF_AXES] = add_sampler(animator, &outwards);
}

void export_samplers(Exporter *exporter) {
    const CookWorld *world = exporter->world;
    Animator animator = {.exporter = exporter};
    for (uint32_t i = 0; i < world->key_count; i++) {
        animator.delay = max_float(animator.delay, 0 - world->keys[i].time);
    }
    for (uint32_t i = 0; i < world->node_count; i++) {
        ExportedNode *node = &exporter->nodes[i];
        for (Motion motion = 0; motion < MOTION_COUNT; motion++) {
            node->samplers[motion] = COOK_NONE;
        }
        if (world->nodes[i].animation == COOK_NONE || !node->placed) {
            continue;
        }
        const CookAnimation *animation = &world->animations[world->nodes[i].animation];
        node->samplers[MOTION_TRANSLATION] = add_track(&animator, animation, COOK_CHANNEL_POSITION);
        node->samplers[MOTION_ROTATION] = add_track(&animator, animation, COOK_CHANNEL_ROTATION);
        if (animation->tracks[COOK_CHANNEL_SHEAR].count || !quaternion_is_identity(node->local.axes)) {
            add_stretch(&animator, animation, node);
        } else {
            node->samplers[MOTION_SCALE] = add_track(&animator, animation, COOK_CHANNEL_SCALE);
        }
    }
}
