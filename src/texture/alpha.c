#include "texture/alpha.h"

#include "base/vector.h"
#include "texture/bands.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAWN = 128,        // and above, under COOK_METHOD_CUT_OUT
    NOISE = 24,         // what JPEG or block compression may add to a mask
    LEAST_OPAQUE = 250, // other block encoders leave opaque texels this low
    GENTLE_STEP = 16,   // an antialiased edge is steeper
    MARGIN = 24,        // keeps an adjusted alpha on its side of DRAWN through block compression
};

typedef struct Counts {
    Image image;
    atomic_size_t not_opaque, drawn, clear, partial;
    atomic_size_t soft; // partial, and close to its neighbours to the right and below
} Counts;

static void count_band(void *context, uint32_t start, uint32_t end, Worker *worker) {
    (void)worker;
    Counts *counts = context;
    const Image image = counts->image;
    uint32_t not_opaque = 0;
    uint32_t drawn = 0;
    uint32_t clear = 0;
    uint32_t partial = 0;
    uint32_t soft = 0;
    for (uint32_t y = start; y < end; y++) {
        const uint8_t *row = image_at(image, 0, y);
        const uint8_t *below = image_at(image, 0, min_u32(y + 1, image.height - 1));
        for (size_t x = 0; x < image.width; x++) {
            const int alpha = image_alpha_of(row + 4 * x);
            not_opaque += alpha < LEAST_OPAQUE;
            drawn += alpha >= DRAWN;
            clear += alpha < NOISE;
            partial += (alpha >= NOISE) & (alpha <= 255 - NOISE);
        }
        for (size_t x = 0; x + 1 < image.width; x++) {
            const int alpha = image_alpha_of(row + 4 * x);
            const int step = abs(alpha - image_alpha_of(row + 4 * x + 4)) + abs(alpha - image_alpha_of(below + 4 * x));
            soft += (alpha >= NOISE) & (alpha <= 255 - NOISE) & (step < GENTLE_STEP);
        }
    }
    counts->not_opaque += not_opaque;
    counts->drawn += drawn;
    counts->clear += clear;
    counts->partial += partial;
    counts->soft += soft;
}

AlphaSurvey alpha_survey(Image image, Worker *worker) {
    Counts counts = {.image = image};
    bands_run(image, count_band, &counts, worker);
    const size_t total = image_texel_count(image);
    const size_t solid = total - counts.clear - counts.partial;
    const bool crisp = counts.clear && solid && counts.partial <= 2 * solid && counts.partial <= 2 * counts.clear &&
                       counts.soft * 20 <= total - counts.clear;
    return (AlphaSurvey){!counts.not_opaque ? COOK_METHOD_OPAQUE
                         : crisp            ? COOK_METHOD_CUT_OUT
                                            : COOK_METHOD_BLENDED,
                         (double)counts.drawn / (double)total};
}

void alpha_from_brightness(Image image) {
    for (size_t i = 0; i < image_texel_count(image); i++) {
        uint8_t *texel = image.rgba + 4 * i;
        texel[3] = (uint8_t)((texel[0] + texel[1] + texel[2] + 1) / 3);
        memset(texel, 255, 3);
    }
}

static void remap_alpha(Image image, const uint8_t table[256]) {
    for (size_t i = 0; i < image_texel_count(image); i++) {
        image.rgba[4 * i + 3] = table[image.rgba[4 * i + 3]];
    }
}

void alpha_weaken(Image image, float amount) {
    uint8_t table[256];
    for (int alpha = 0; alpha < 256; alpha++) {
        table[alpha] = (uint8_t)(255.5F - (float)(255 - alpha) * amount);
    }
    remap_alpha(image, table);
}

static void bleed_band(void *context, uint32_t start, uint32_t end, Worker *worker) {
    (void)worker;
    const Image image = ((const Image *)context)[0];
    const Image half = ((const Image *)context)[1];
    for (uint32_t y = start; y < end; y++) {
        uint8_t *row = image_at(image, 0, y);
        const uint8_t *coarse = image_at(half, 0, min_u32(y / 2, half.height - 1));
        for (uint32_t x = 0; x < image.width; x++) {
            if (row[(size_t)4 * x + 3] == 0) {
                memcpy(row + (size_t)4 * x, coarse + (size_t)4 * min_u32(x / 2, half.width - 1), 3);
            }
        }
    }
}

void alpha_bleed(Image image, Image half, Worker *worker) {
    bands_run(image, bleed_band, (Image[]){image, half}, worker);
}

// Stretches the alphas on either side of `threshold` to the same side of DRAWN. 0 and 255 stay as they are.
static void fill_contrast_table(uint8_t table[256], int threshold) {
    for (int alpha = 0; alpha < 256; alpha++) {
        table[alpha] = (uint8_t)(alpha < threshold   ? alpha * (DRAWN - MARGIN) / threshold
                                 : alpha > threshold ? 255 - (255 - alpha) * (255 - DRAWN - MARGIN) / (255 - threshold)
                                                     : DRAWN);
    }
}

// Scaling alpha, as Castaño does ("Computing Alpha Mipmaps", 2010), cannot help once a fine pattern has averaged to one
// value. So the texels that tie at the threshold are dithered.
void alpha_keep_coverage(Image image, double coverage) {
    const size_t total = image_texel_count(image);
    size_t at_least[257] = {0};
    for (size_t i = 0; i < total; i++) {
        at_least[image.rgba[4 * i + 3]]++;
    }
    for (int alpha = 255; alpha-- > 0;) {
        at_least[alpha] += at_least[alpha + 1];
    }
    const size_t wanted = (size_t)(coverage * (double)total + 0.5);
    if (llabs((long long)at_least[DRAWN] - (long long)wanted) <= (long long)wanted / 100) {
        return;
    }
    int threshold = 254;
    while (threshold > 1 && at_least[threshold] < wanted) {
        threshold--;
    }
    uint8_t table[256];
    fill_contrast_table(table, threshold);
    remap_alpha(image, table);

    const size_t ties = at_least[threshold] - at_least[threshold + 1];
    const size_t ties_drawn = wanted > at_least[threshold + 1] ? wanted - at_least[threshold + 1] : 0;
    size_t owed = ties / 2;
    for (uint32_t y = 0; y < image.height; y++) {
        // Each row starts from another column, or the dither would fall in stripes.
        for (uint32_t step = 0, x = y * 5 / 2 % image.width; step < image.width; step++) {
            uint8_t *alpha = image_at(image, x, y) + 3;
            if (*alpha == DRAWN) {
                owed += ties_drawn;
                *alpha = owed >= ties ? DRAWN + MARGIN : DRAWN - MARGIN;
                owed -= owed >= ties ? ties : 0;
            }
            x = x + 1 < image.width ? x + 1 : 0;
        }
    }
}
