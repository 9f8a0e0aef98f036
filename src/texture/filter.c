#include "texture/filter.h"

#include "base/vector.h"
#include "texture/bands.h"

typedef float Colour __attribute__((vector_size(16)));
typedef int32_t Whole __attribute__((vector_size(16)));

// How one axis is resampled: output i is the sum of `count` inputs from first[i], times its row of `weights`.
typedef struct Taps {
    uint32_t count;
    int32_t *first; // may be outside the image
    float *weights;
} Taps;

typedef struct Pass {
    Image to, from;
    const Filter *filter;
    Taps across, down;
} Pass;

static float catmull_rom(float distance) {
    const float x = fabsf(distance);
    return x < 1 ? (1.5F * x - 2.5F) * x * x + 1 : x < 2 ? ((2.5F - 0.5F * x) * x - 4) * x + 2 : 0;
}

// How much of a texel lies within `reach` of a point `distance` from its middle.
static float overlap(float distance, float reach) {
    return max_float(min_float(distance + 0.5F, reach) - max_float(distance - 0.5F, -reach), 0);
}

static Taps taps_create(uint32_t to, uint32_t from, bool sharp, Arena *arena) {
    // Enlarging by a whole number repeats the texels, which loses nothing.
    const bool cubic = sharp && to % from != 0;
    const double step = (double)from / to;
    const double widening = step > 1 ? step : 1;
    const double reach = cubic ? 2 * widening - 0.5 : step / 2;
    Taps taps = {.count = to % from == 0 ? 1 : (uint32_t)ceil(2 * reach) + 1, .first = ARENA_ARRAY(arena, int32_t, to)};
    taps.weights = arena_allocate(arena, to, taps.count * sizeof(float));
    for (uint32_t i = 0; i < to; i++) {
        const double middle = (i + 0.5) * step;
        float *weights = taps.weights + (size_t)i * taps.count;
        taps.first[i] = (int32_t)floor(taps.count == 1 ? middle : middle - reach);
        float total = 0;
        for (uint32_t tap = 0; tap < taps.count; tap++) {
            const double distance = taps.first[i] + 0.5 + tap - middle;
            weights[tap] = cubic ? catmull_rom((float)(distance / widening)) : overlap((float)distance, (float)reach);
            total += weights[tap];
        }
        for (uint32_t tap = 0; tap < taps.count; tap++) {
            weights[tap] /= total;
        }
    }
    return taps;
}

// A clear texel keeps a trace of weight, so that a wholly clear area still has a colour.
static const float LEAST_WEIGHT = 1.0F / 256;

static Colour colour_of(const uint8_t *texel, const Filter *filter) {
    if (filter->kind == TEXELS_DATA) {
        return (Colour){texel[0], texel[1], texel[2], texel[3]};
    }
    const uint32_t *linear = filter->srgb->to_linear;
    const Colour colour = __builtin_convertvector(
        (Whole){(int32_t)linear[texel[0]], (int32_t)linear[texel[1]], (int32_t)linear[texel[2]], texel[3]}, Colour);
    const float weight = filter->kind == TEXELS_WEIGHTED ? colour[3] + LEAST_WEIGHT : 1;
    return colour * (Colour){weight, weight, weight, 1};
}

static uint32_t nearest_within(float value, float most) {
    return (uint32_t)(clamp_float(value, 0, most) + 0.5F);
}

static void store_colour(uint8_t *texel, Colour colour, const Filter *filter) {
    texel[3] = (uint8_t)nearest_within(colour[3], 255);
    if (filter->kind == TEXELS_WEIGHTED) {
        // Beside an edge, the cubic's negative lobe can leave both the colour and its weight below zero.
        const float weight = colour[3] + LEAST_WEIGHT;
        colour /= weight != 0 ? weight : 1;
    }
    for (int c = 0; c < 3; c++) {
        texel[c] = filter->kind == TEXELS_DATA ? (uint8_t)nearest_within(colour[c], 255)
                                               : filter->srgb->from_linear[nearest_within(colour[c], SRGB_LINEAR_ONE)];
    }
}

static Colour weighted_sum(const Colour *colours, size_t stride, const Taps *taps, uint32_t index) {
    const float *weights = taps->weights + (size_t)index * taps->count;
    Colour sum = {0};
    for (uint32_t tap = 0; tap < taps->count; tap++) {
        sum += colours[tap * stride] * weights[tap];
    }
    return sum;
}

static void resample_rows(void *context, uint32_t start, uint32_t end, Worker *worker) {
    const Pass *pass = context;
    const Filter filter = *pass->filter;
    const Image to = pass->to;
    const Image from = pass->from;
    const int32_t top = pass->down.first[start];
    const int32_t left = pass->across.first[0];
    const int32_t rows = pass->down.first[end - 1] + (int32_t)pass->down.count - top;
    const int32_t columns = pass->across.first[to.width - 1] + (int32_t)pass->across.count - left;

    Colour *line = ARENA_ARRAY(worker->scratch, Colour, (size_t)columns);
    Colour *narrowed = ARENA_ARRAY(worker->scratch, Colour, (size_t)rows * to.width);
    for (int32_t row = 0; row < rows; row++) {
        const uint32_t y = filter_inside(top + row, from.height, filter.wraps[1]);
        for (int32_t column = 0; column < columns; column++) {
            line[column] =
                colour_of(image_at(from, filter_inside(left + column, from.width, filter.wraps[0]), y), &filter);
        }
        for (uint32_t x = 0; x < to.width; x++) {
            narrowed[(size_t)row * to.width + x] =
                weighted_sum(line + (pass->across.first[x] - left), 1, &pass->across, x);
        }
    }
    for (uint32_t y = start; y < end; y++) {
        const Colour *first = narrowed + (size_t)(pass->down.first[y] - top) * to.width;
        for (uint32_t x = 0; x < to.width; x++) {
            store_colour(image_at(to, x, y), weighted_sum(first + x, to.width, &pass->down, y), &filter);
        }
    }
}

static void resample(Image to, Image from, bool sharp, const Filter *filter, Worker *worker) {
    Pass pass = {to, from, filter, taps_create(to.width, from.width, sharp, worker->scratch),
                 taps_create(to.height, from.height, sharp, worker->scratch)};
    bands_run(to, resample_rows, &pass, worker);
}

void filter_resize(Image resized, Image image, const Filter *filter, Worker *worker) {
    resample(resized, image, true, filter, worker);
}

// Each of these averages the two texels at `upper` and the two at `lower`, and returns the texel as a word.
static inline uint32_t mean_data(const uint8_t *upper, const uint8_t *lower) {
    const uint32_t EVEN_BYTES = 0x00FF00FF;
    uint32_t texels[4];
    memcpy(texels, upper, 8);
    memcpy(texels + 2, lower, 8);
    uint32_t even = 0x00020002;
    uint32_t odd = 0x00020002;
    for (int i = 0; i < 4; i++) {
        even += texels[i] & EVEN_BYTES;
        odd += texels[i] >> 8 & EVEN_BYTES;
    }
    return (even >> 2 & EVEN_BYTES) | (odd >> 2 & EVEN_BYTES) << 8;
}

static inline uint32_t mean_colour(const uint8_t *upper, const uint8_t *lower, uint32_t alpha, const SrgbTables *srgb) {
    const uint32_t *linear = srgb->to_linear;
    uint32_t mean = alpha << 24;
    for (int c = 0; c < 3; c++) {
        const uint32_t sum = linear[upper[c]] + linear[upper[c + 4]] + linear[lower[c]] + linear[lower[c + 4]];
        mean |= (uint32_t)srgb->from_linear[(sum + 2) / 4] << 8 * c;
    }
    return mean;
}

static inline uint32_t mean_with_alpha(const uint8_t *upper, const uint8_t *lower, bool weighted,
                                       const SrgbTables *srgb) {
    const uint32_t *linear = srgb->to_linear;
    const uint32_t total = (uint32_t)upper[3] + upper[7] + lower[3] + lower[7];
    if (!weighted || (upper[3] == upper[7] && upper[3] == lower[3] && upper[3] == lower[7])) {
        return mean_colour(upper, lower, (total + 2) / 4, srgb);
    }
    uint32_t mean = (total + 2) / 4 << 24;
    for (int c = 0; c < 3; c++) {
        const uint32_t sum = linear[upper[c]] * upper[3] + linear[upper[c + 4]] * upper[7] +
                             linear[lower[c]] * lower[3] + linear[lower[c + 4]] * lower[7];
        mean |= (uint32_t)srgb->from_linear[(sum + total / 2) / total] << 8 * c;
    }
    return mean;
}

// Inlined, so that a constant `kind` gets a loop of its own.
static inline __attribute__((always_inline)) void halve_row(uint8_t *restrict out, const uint8_t *upper,
                                                            const uint8_t *lower, uint32_t width, TexelKind kind,
                                                            const SrgbTables *srgb) {
    for (uint32_t x = 0; x < width; x++, out += 4, upper += 8, lower += 8) {
        const uint32_t mean = kind == TEXELS_DATA     ? mean_data(upper, lower)
                              : kind == TEXELS_OPAQUE ? mean_colour(upper, lower, 255, srgb)
                                                      : mean_with_alpha(upper, lower, kind == TEXELS_WEIGHTED, srgb);
        memcpy(out, &mean, sizeof mean);
    }
}

static void halve_rows(void *context, uint32_t start, uint32_t end, Worker *worker) {
    (void)worker;
    const Pass *pass = context;
    const Filter filter = *pass->filter;
    for (uint32_t y = start; y < end; y++) {
        uint8_t *out = image_at(pass->to, 0, y);
        const uint8_t *upper = image_at(pass->from, 0, 2 * y);
        const uint8_t *lower = image_at(pass->from, 0, 2 * y + 1);
        if (filter.kind == TEXELS_OPAQUE) {
            halve_row(out, upper, lower, pass->to.width, TEXELS_OPAQUE, filter.srgb);
        } else if (filter.kind == TEXELS_DATA) {
            halve_row(out, upper, lower, pass->to.width, TEXELS_DATA, filter.srgb);
        } else {
            halve_row(out, upper, lower, pass->to.width, filter.kind, filter.srgb);
        }
    }
}

void filter_halve(Image half, Image image, const Filter *filter, Worker *worker) {
    if (image.width % 2 || image.height % 2) {
        resample(half, image, false, filter, worker);
        return;
    }
    bands_run(half, halve_rows, &(Pass){half, image, .filter = filter}, worker);
}
