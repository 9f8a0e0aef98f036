#include "runtime/animation.h"

#include "cook/pose.h"

// Zeroes for a track with no key.
static CookKey track_value(const CookKey *keys, CookRange track, float seconds) {
    if (!track.count) {
        return (CookKey){0};
    }
    const CookKey *key = keys + track.first;
    for (uint32_t left = track.count; left > 1; left -= left / 2) {
        key += key[left / 2].time <= seconds ? left / 2 : 0;
    }
    CookKey value = *key;
    if (key->time < seconds && key != keys + track.first + track.count - 1) {
        const double share = ((double)seconds - key->time) / ((double)key[1].time - key->time);
        for (int i = 0; i < 4; i++) {
            value.value[i] = (float)(key->value[i] + share * ((double)key[1].value[i] - key->value[i]));
        }
    }
    return value;
}

Frame cook_animation_frame(const CookKey *keys, const CookAnimation *animation, float seconds) {
    CookKey now[COOK_CHANNEL_COUNT];
    for (int channel = 0; channel < COOK_CHANNEL_COUNT; channel++) {
        now[channel] = track_value(keys, animation->tracks[channel], seconds);
    }
    const float *position = now[COOK_CHANNEL_POSITION].value;
    const float *scale = now[COOK_CHANNEL_SCALE].value;
    const float *shear = now[COOK_CHANNEL_SHEAR].value;
    return (Frame){
        {{scale[0], shear[2], shear[1]}, {shear[2], scale[1], shear[0]}, {shear[1], shear[0], scale[2]}, {0, 0, 0}},
        quaternion_of_key(now[COOK_CHANNEL_ROTATION].value),
        {position[0], position[1], position[2]},
    };
}

CookMatrix cook_frame_matrix(const Frame *frame) {
    CookMatrix rigid = matrix_of_quaternion(frame->rotation);
    rigid.origin = frame->position;
    return matrix_then(&frame->stretch, &rigid);
}

CookMatrix cook_node_local(const CookWorld *world, const CookNode *node, float seconds) {
    if (node->animation == COOK_NONE) {
        return node->local;
    }
    const Frame frame = cook_animation_frame(world->keys, &world->animations[node->animation], seconds);
    return cook_frame_matrix(&frame);
}
