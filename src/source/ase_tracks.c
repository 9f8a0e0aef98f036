// Reads TM_ANIMATION blocks.
#include "source/ase_parser.h"

#include "base/vector.h"

#include <string.h>

enum {
    LONGEST_KEY = 15 // a time, a value and what shapes the curve
};

static const int value_counts[ASE_WRITTEN_CHANNELS] = {3, 4, 7};
static const int needed_counts[ASE_WRITTEN_CHANNELS] = {3, 4, 3}; // a scale's frame may be left out

void ase_read_key(AseParser *parser, const AseBlock *home) {
    const CookChannel channel = (parser->tag - ASE_TAG_CONTROL_POS_SAMPLE) / ASE_KEY_KIND_COUNT;
    AseWrittenKey key = {.kind = (parser->tag - ASE_TAG_CONTROL_POS_SAMPLE) % ASE_KEY_KIND_COUNT};
    float numbers[LONGEST_KEY] = {0};
    const int count = ase_read_some_floats(parser, numbers, LONGEST_KEY);
    if (count <= needed_counts[channel]) {
        ase_read_floats(parser, numbers, 1 + needed_counts[channel]);
        return;
    }
    key.tick = numbers[0];
    memcpy(key.value, numbers + 1, (size_t)value_counts[channel] * sizeof(float));
    if (channel == COOK_CHANNEL_ROTATION && (key.kind == ASE_KEY_BEZIER || home->tag == ASE_TAG_CONTROL_ROT_BEZIER)) {
        key.kind = ASE_KEY_BEZIER; // a smooth rotation has no tangents
    } else if (key.kind == ASE_KEY_BEZIER && count < 1 + value_counts[channel] + 6) {
        key.kind = ASE_KEY_LINEAR;
    } else {
        memcpy(key.extra, numbers + 1 + value_counts[channel], sizeof key.extra);
    }

    const uint32_t before = parser->written[channel].count;
    if (fabsf(key.tick) > ASE_MAX_TICKS || (before && key.tick <= parser->written[channel].items[before - 1].tick)) {
        report(parser->diagnostics, CODE_ASE_VALUE, (Place){parser->path, parser->line}, ase_subject(parser),
               "this key of '%s' is out of order in time, so it is ignored; sort the track's keys",
               ase_subject(parser));
        return;
    }
    // Max leaves out rotation samples that turn by nothing, and that includes the first.
    const float first_tick = parser->clock.first_frame * parser->clock.ticks_per_frame;
    if (!before && parser->tag == ASE_TAG_CONTROL_ROT_SAMPLE && key.tick > first_tick) {
        LIST_PUSH(parser->scratch, &parser->written[channel], (AseWrittenKey){.tick = first_tick});
    }
    if (ase_has_room(parser, before, ASE_MAX_KEYS, "animation keys")) {
        LIST_PUSH(parser->scratch, &parser->written[channel], key);
    }
}

static CookRange keep_track(AseParser *parser, AseKeys *track) {
    const CookRange range = {parser->keys.count, track->count};
    for (uint32_t i = 0; i < track->count; i++) {
        LIST_PUSH(parser->scratch, &parser->keys, track->items[i]);
    }
    track->count = 0;
    return range;
}

void ase_close_animation(AseParser *parser, const AseBlock *block) {
    CookRange *tracks = parser->nodes.items[block->index].animation.tracks;
    for (int channel = 0; channel < ASE_WRITTEN_CHANNELS; channel++) {
        ase_find_sample_step(&parser->clock, parser->written[channel].items, parser->written[channel].count);
    }
    for (int channel = 0; channel < ASE_WRITTEN_CHANNELS && !parser->stopped; channel++) {
        const uint32_t count = parser->written[channel].count;
        if (!count) {
            continue;
        }
        const uint32_t room = ASE_MAX_KEYS - min_u32(parser->keys.count, ASE_MAX_KEYS);
        if (!ase_bake_curve(parser->baked, channel, parser->written[channel].items, count, &parser->clock, room,
                            parser->scratch)) {
            ase_has_room(parser, ASE_MAX_KEYS, ASE_MAX_KEYS, "animation keys");
            return;
        }
        tracks[channel] = keep_track(parser, &parser->baked[0]);
        if (channel == COOK_CHANNEL_SCALE) {
            tracks[COOK_CHANNEL_SHEAR] = keep_track(parser, &parser->baked[1]);
        }
        parser->written[channel].count = 0;
    }
}
