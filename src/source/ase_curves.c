#include "source/ase_curves.h"

#include "base/angle.h"
#include "runtime/transform.h"

enum {
    WIDTH = 6, // a scale and a shear; the other channels use three
    FEWEST_CURVE_STEPS = 4,
    MOST_CURVE_STEPS = 32,
    LONGEST_SAMPLE_STEP = 10, // in frames
    // Max's flags hold the type of a Bezier key's in and out tangents.
    IN_TYPE_SHIFT = 7,
    OUT_TYPE_SHIFT = 10,
    TANGENT_LINEAR = 1,
    TANGENT_STEP = 2,
};

static const double widest_turn = 0.1; // between two keys, in radians

// A position, a scale and a shear, or a rotation as its axis times its angle.
typedef struct Value {
    double at[WIDTH];
} Value;

typedef struct Curve {
    CookChannel channel;
    const AseWrittenKey *written;
    uint32_t count;
    const AseClock *clock;
    AseKeys *tracks;
    Arena *arena;
} Curve;

// A cubic Hermite curve from one key to the next.
typedef struct Span {
    double start, end; // ticks
    Value change;
    Value leaving, arriving; // the rates of change at its ends, for the whole span
    double ease_out, ease_in;
} Span;

static Value mix(double a, Value first, double b, Value second) {
    for (int i = 0; i < WIDTH; i++) {
        first.at[i] = a * first.at[i] + b * second.at[i];
    }
    return first;
}

static Value scaled(double factor, Value value) {
    return mix(factor, value, 0, value);
}

static double length(Value value) {
    double sum = 0;
    for (int i = 0; i < WIDTH; i++) {
        sum += value.at[i] * value.at[i];
    }
    return sqrt(sum);
}

static Value value_of_three(const float *numbers) {
    return (Value){{numbers[0], numbers[1], numbers[2]}};
}

// Max's angles run clockwise about their axis.
static Value turn_of(const float *axis_and_angle, bool shortest) {
    const Value axis = value_of_three(axis_and_angle);
    const double angle = shortest ? remainder(axis_and_angle[3], 2 * ANGLE_PI) : axis_and_angle[3];
    return scaled(length(axis) > 0 ? -angle / length(axis) : 0, axis);
}

static Quaternion quaternion_of_turn(Value turn) {
    const double angle = length(turn);
    const SineCosine half = sine_cosine_of_radians(angle / 2);
    const double factor = angle > 0 ? half.sine / angle : 0;
    return (Quaternion){turn.at[0] * factor, turn.at[1] * factor, turn.at[2] * factor, half.cosine};
}

// The symmetric matrix that scales along the axes of a turned frame.
static Value stretch_of(const float *value) {
    const CookMatrix frame = matrix_of_quaternion(quaternion_of_turn(turn_of(value + 3, true)));
    const CookVec3 axes[3] = {frame.x, frame.y, frame.z};
    // Working from the first scale makes an even one exact, whatever its frame.
    Value stretch = {{value[0], value[0], value[0]}};
    for (int i = 1; i < 3; i++) {
        const double x = axes[i].x;
        const double y = axes[i].y;
        const double z = axes[i].z;
        stretch = mix(1, stretch, (double)value[i] - value[0], (Value){{x * x, y * y, z * z, y * z, z * x, x * y}});
    }
    return stretch;
}

// Only a TCB key can turn more than half way round.
static Value key_value(const Curve *curve, uint32_t index) {
    const AseWrittenKey *key = &curve->written[index];
    return curve->channel == COOK_CHANNEL_POSITION   ? value_of_three(key->value)
           : curve->channel == COOK_CHANNEL_ROTATION ? turn_of(key->value, key->kind != ASE_KEY_TCB)
                                                     : stretch_of(key->value);
}

static Value change_before(const Curve *curve, uint32_t index) {
    const Value value = key_value(curve, index);
    return curve->channel == COOK_CHANNEL_ROTATION ? value : mix(1, value, -1, key_value(curve, index - 1));
}

// At a key with a neighbour on each side (Kochanek and Bartels, "Interpolating splines with local tension,
// continuity, and bias control", 1984).
static Value tcb_tangent(const Curve *curve, uint32_t index, bool leaving) {
    const AseWrittenKey *key = &curve->written[index];
    const double continuity = leaving ? key->extra[1] : -key->extra[1];
    const double bias = key->extra[2];
    const double own = leaving ? (double)key[1].tick - key->tick : (double)key->tick - key[-1].tick;
    const double weight = (1 - key->extra[0]) * own / ((double)key[1].tick - key[-1].tick);
    return mix(weight * (1 + continuity) * (1 + bias), change_before(curve, index),
               weight * (1 - continuity) * (1 - bias), change_before(curve, index + 1));
}

static void shape_tcb(Span *span, const Curve *curve, uint32_t index) {
    const AseWrittenKey *key = &curve->written[index];
    const bool is_first = index == 0;
    const bool is_last = index + 2 == curve->count;
    const Value leaving = is_first ? span->change : tcb_tangent(curve, index, true);
    const Value arriving = is_last ? span->change : tcb_tangent(curve, index + 1, false);
    // The curve does not bend at its first and last keys.
    span->leaving = is_first ? scaled(1 - key[0].extra[0], mix(1.5, span->change, -0.5, arriving)) : leaving;
    span->arriving = is_last ? scaled(1 - key[1].extra[0], mix(1.5, span->change, -0.5, leaving)) : arriving;
    span->ease_out = clamp_float(key[0].extra[4], 0, 1);
    span->ease_in = clamp_float(key[1].extra[3], 0, 1);
}

static unsigned tangent_type(const AseWrittenKey *key, int shift) {
    return key->extra[6] >= 0 && key->extra[6] < ASE_MAX_TICKS ? (unsigned)key->extra[6] >> shift & 7 : 0;
}

static void shape_bezier(Span *span, const AseWrittenKey *key) {
    const unsigned out = tangent_type(&key[0], OUT_TYPE_SHIFT);
    const unsigned in = tangent_type(&key[1], IN_TYPE_SHIFT);
    const double ticks = span->end - span->start;
    if (out == TANGENT_STEP || in == TANGENT_STEP) {
        span->start = ticks > 1 ? span->end - 1 : span->start;
        return;
    }
    // An in tangent points back along the curve.
    span->leaving = out == TANGENT_LINEAR ? span->change : scaled(ticks, value_of_three(key[0].extra + 3));
    span->arriving = in == TANGENT_LINEAR ? span->change : scaled(-ticks, value_of_three(key[1].extra));
}

static Span span_after(const Curve *curve, uint32_t index) {
    const AseWrittenKey *key = &curve->written[index];
    const Value change = change_before(curve, index + 1);
    Span span = {key[0].tick, key[1].tick, change, change, change, 0, 0};
    if (key->kind == ASE_KEY_BEZIER && curve->channel != COOK_CHANNEL_ROTATION) {
        shape_bezier(&span, key);
    } else if (key->kind >= ASE_KEY_TCB) {
        shape_tcb(&span, curve, index);
    } else if (key->kind == ASE_KEY_SAMPLE && curve->clock->sample_step > 0) {
        // Max leaves out a sample that equals the one before, so a longer gap is a pause and then one step.
        span.start = fmax(span.start, span.end - curve->clock->sample_step);
    }
    return span;
}

// Speeds up evenly, holds its speed, then slows evenly.
static double eased(const Span *span, double share) {
    const double sum = span->ease_out + span->ease_in;
    const double start = sum > 1 ? span->ease_out / sum : span->ease_out;
    const double stop = sum > 1 ? span->ease_in / sum : span->ease_in;
    const double speed = 2 / (2 - start - stop);
    if (share < start) {
        return speed * share * share / (2 * start);
    }
    return share <= 1 - stop ? speed * (share - start / 2) : 1 - speed * (1 - share) * (1 - share) / (2 * stop);
}

static Value change_at(const Span *span, double share) {
    const double u = eased(span, share);
    return mix(u * u * (3 - 2 * u), span->change, u * (1 - u), mix(1 - u, span->leaving, -u, span->arriving));
}

static double step_count(const Curve *curve, const Span *span) {
    const bool is_eased = span->ease_out + span->ease_in > 0;
    const double bend =
        length(mix(1, span->leaving, -1, span->change)) + length(mix(1, span->arriving, -1, span->change));
    double steps = 1;
    if (is_eased || bend > 1e-4 * length(span->change)) {
        const double half_frames = 2 * (span->end - span->start) / curve->clock->ticks_per_frame;
        steps = fmin(fmax(half_frames, FEWEST_CURVE_STEPS), MOST_CURVE_STEPS);
    }
    if (curve->channel == COOK_CHANNEL_ROTATION) {
        const double fastest = (length(span->change) + bend) * (is_eased ? 2 : 1);
        steps = fmax(steps, fastest / widest_turn);
    }
    return ceil(steps);
}

static float bounded(double value) {
    return (float)fmin(fmax(value, -1e30), 1e30);
}

// `rotation` is used for that channel, and `value` for the others.
static void add_key(const Curve *curve, double tick, Value value, Quaternion rotation) {
    AseKeys *tracks = curve->tracks;
    CookKey key = {ase_seconds(curve->clock, tick),
                   {bounded(value.at[0]), bounded(value.at[1]), bounded(value.at[2]), 0}};
    const CookKey last = tracks->count ? tracks->items[tracks->count - 1] : (CookKey){.time = -INFINITY};
    if (key.time <= last.time) {
        return;
    }
    if (curve->channel == COOK_CHANNEL_ROTATION) {
        const double sign = quaternion_dot(quaternion_of_key(last.value), rotation) < 0 ? -1 : 1;
        key = (CookKey){key.time,
                        {(float)(sign * rotation.x), (float)(sign * rotation.y), (float)(sign * rotation.z),
                         (float)(sign * rotation.w)}};
    }
    LIST_PUSH(curve->arena, &tracks[0], key);
    if (curve->channel == COOK_CHANNEL_SCALE) {
        LIST_PUSH(curve->arena, &tracks[1],
                  (CookKey){key.time, {bounded(value.at[3]), bounded(value.at[4]), bounded(value.at[5]), 0}});
    }
}

// Other exporters write sparse keys under the same tag as Max's samples; two short equal gaps in a row tell them apart.
void ase_find_sample_step(AseClock *clock, const AseWrittenKey *written, uint32_t count) {
    for (uint32_t i = 2; i < count && written->kind == ASE_KEY_SAMPLE; i++) {
        const float gap = written[i].tick - written[i - 1].tick;
        const float longest =
            clock->sample_step > 0 ? clock->sample_step : LONGEST_SAMPLE_STEP * clock->ticks_per_frame;
        if (gap <= longest && gap == written[i - 1].tick - written[i - 2].tick) {
            clock->sample_step = gap;
        }
    }
}

bool ase_bake_curve(AseKeys tracks[2], CookChannel channel, const AseWrittenKey *written, uint32_t count,
                    const AseClock *clock, uint32_t limit, Arena *arena) {
    const Curve curve = {channel, written, count, clock, tracks, arena};
    const bool turns = channel == COOK_CHANNEL_ROTATION;
    Quaternion rotation = turns ? quaternion_of_turn(key_value(&curve, 0)) : (Quaternion){0};
    add_key(&curve, written->tick, key_value(&curve, 0), rotation);
    for (uint32_t index = 0; index + 1 < count; index++) {
        const Span span = span_after(&curve, index);
        const double steps = step_count(&curve, &span);
        if (!(tracks->count + steps <= limit)) {
            return false;
        }
        const Value from = key_value(&curve, index);
        const Quaternion turned_from = rotation;
        add_key(&curve, span.start, from, rotation);
        for (uint32_t step = 1; step <= (uint32_t)steps; step++) {
            const bool arrives = step == (uint32_t)steps;
            const Value change = arrives ? span.change : change_at(&span, step / steps);
            rotation = turns ? quaternion_then(turned_from, quaternion_of_turn(change)) : rotation;
            add_key(&curve, arrives ? span.end : span.start + (span.end - span.start) * (step / steps),
                    arrives ? key_value(&curve, index + 1) : mix(1, from, 1, change), rotation);
        }
    }
    return true;
}
