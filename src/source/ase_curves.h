// Turns 3ds Max's animation controllers into the pak's one kind of track: absolute keys joined by straight steps.
#pragma once

#include "base/arena.h"
#include "cook/scene.h"

#define ASE_MAX_TICKS 2147483648.0F

typedef struct AseClock {
    float first_frame, last_frame;
    float frames_per_second, ticks_per_frame;
    float exported_tick;
    float sample_step; // the ticks between Max's samples; 0 until a track shows it
} AseClock;

static inline float ase_seconds(const AseClock *clock, double tick) {
    return (float)(tick / ((double)clock->frames_per_second * clock->ticks_per_frame));
}

// In the order of their tags.
typedef enum AseKeyKind {
    ASE_KEY_SAMPLE,
    ASE_KEY_LINEAR,
    ASE_KEY_TCB,
    ASE_KEY_BEZIER,
    ASE_KEY_KIND_COUNT,
} AseKeyKind;

enum {
    ASE_WRITTEN_CHANNELS = COOK_CHANNEL_SCALE + 1 // a scale key holds the shear too
};

// A key as the file has it. What the line leaves out is zero.
typedef struct AseWrittenKey {
    float tick;
    AseKeyKind kind;
    // A position; an axis and an angle, from the key before; or three scales, then the axis and angle of their frame.
    float value[7];
    // Tension, continuity, bias, ease in and ease out; or the in and out tangents for each tick, and Max's flags.
    float extra[7];
} AseWrittenKey;

typedef LIST(CookKey) AseKeys;

void ase_find_sample_step(AseClock *clock, const AseWrittenKey *written, uint32_t count);

// Appends the channel's keys to tracks[0], and those of a scale's shear to tracks[1]. `written` is not empty, and its
// ticks rise. Returns false, having stopped, when a track would pass `limit` keys.
bool ase_bake_curve(AseKeys tracks[2], CookChannel channel, const AseWrittenKey *written, uint32_t count,
                    const AseClock *clock, uint32_t limit, Arena *arena);
