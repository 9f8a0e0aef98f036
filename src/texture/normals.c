#include "texture/normals.h"

#include "base/vector.h"
#include "texture/bands.h"
#include "texture/decode.h"
#include "texture/filter.h"

#include <stdlib.h>

enum {
    SAMPLES = 4096,
};

static const float MIDDLE = 127.5F;

static CookVec3 vector_of(const uint8_t *texel) {
    return (CookVec3){(float)texel[0] - MIDDLE, (float)texel[1] - MIDDLE, (float)texel[2] - MIDDLE};
}

static void store_direction(uint8_t *texel, CookVec3 vector) {
    const float length = vec3_length(vector);
    // Opposite normals may cancel.
    const CookVec3 scaled = length > 1 ? vec3_scale(vector, MIDDLE / length) : (CookVec3){0, 0, MIDDLE};
    texel[0] = (uint8_t)(scaled.x + 128);
    texel[1] = (uint8_t)(scaled.y + 128);
    texel[2] = (uint8_t)(scaled.z + 128);
    texel[3] = 255;
}

// A grey of 200 has unit length too, so the texel must also be bluish.
static bool looks_like_normal(const uint8_t *texel) {
    const CookVec3 vector = vector_of(texel);
    const float length = vec3_length(vector) / MIDDLE;
    return length > 0.7F && length < 1.3F && vector.z > -16 && vector.z > min_float(vector.x, vector.y) + 24;
}

static bool averages_middle(int sum, int count) {
    return abs(sum - 128 * count) < 24 * count;
}

BumpKind bump_kind(Image image, bool may_be_height) {
    const size_t total = image_texel_count(image);
    const int count = total < SAMPLES ? (int)total : SAMPLES;
    int normal = 0;
    int red_fixed = 0;
    int sums[4] = {0};
    for (int i = 0; i < count; i++) {
        // A prime stride, so that no pattern in the image lines up with it.
        const uint8_t *texel = image.rgba + 4 * (size_t)((uint64_t)i * 2654435761U % total);
        normal += looks_like_normal(texel);
        red_fixed += texel[0] == image.rgba[0] && (texel[0] == 0 || texel[0] == 255);
        for (int channel = 0; channel < 4; channel++) {
            sums[channel] += texel[channel];
        }
    }
    if (red_fixed == count && averages_middle(sums[1], count) && averages_middle(sums[3], count)) {
        return BUMP_X_IN_ALPHA;
    }
    if (sums[2] <= count && (!may_be_height || (averages_middle(sums[0], count) && averages_middle(sums[1], count)))) {
        return BUMP_XY;
    }
    return may_be_height && normal * 4 < count * 3 ? BUMP_HEIGHT : BUMP_XYZ;
}

typedef struct Slopes {
    Image normals, heights;
    float relief;
    const bool *wraps;
} Slopes;

static int height_at(const uint8_t *row, uint32_t x) {
    return row[(size_t)4 * x] + row[(size_t)4 * x + 1] + row[(size_t)4 * x + 2];
}

// Sobel's kernel, which smooths across each slope and so hides the steps of 8-bit heights.
static void slope_band(void *context, uint32_t start, uint32_t end, Worker *worker) {
    const Slopes *slopes = context;
    const Image heights = slopes->heights;
    // The kernel's weights come to 8, and a height is three channels.
    const float scale = slopes->relief * MIDDLE / (8 * 3 * 255);
    int *smoothed = ARENA_ARRAY(worker->scratch, int, heights.width + 2);
    int *falls = ARENA_ARRAY(worker->scratch, int, heights.width + 2);
    for (uint32_t y = start; y < end; y++) {
        const uint8_t *above = image_at(heights, 0, filter_inside((int32_t)y - 1, heights.height, slopes->wraps[1]));
        const uint8_t *below = image_at(heights, 0, filter_inside((int32_t)y + 1, heights.height, slopes->wraps[1]));
        for (uint32_t i = 0; i < heights.width + 2; i++) {
            const uint32_t x = filter_inside((int32_t)i - 1, heights.width, slopes->wraps[0]);
            smoothed[i] = height_at(above, x) + 2 * height_at(image_at(heights, 0, y), x) + height_at(below, x);
            falls[i] = height_at(above, x) - height_at(below, x);
        }
        for (uint32_t x = 0; x < heights.width; x++) {
            const CookVec3 normal = {(float)(smoothed[x] - smoothed[x + 2]) * scale,
                                     (float)(falls[x] + 2 * falls[x + 1] + falls[x + 2]) * scale, MIDDLE};
            store_direction(image_at(slopes->normals, x, y), normal);
        }
    }
}

void normals_from_heights(Image normals, Image heights, float relief, const bool wraps[2], Worker *worker) {
    bands_run(heights, slope_band, &(Slopes){normals, heights, relief, wraps}, worker);
}

void normals_arrange(Image image, BumpKind kind, bool green_up) {
    for (size_t i = 0; i < image_texel_count(image); i++) {
        uint8_t *texel = image.rgba + 4 * i;
        texel[0] = texel[kind == BUMP_X_IN_ALPHA ? 3 : 0];
        texel[1] ^= green_up ? 255 : 0;
        texel[3] = 255;
    }
    if (kind != BUMP_XYZ) {
        decode_complete_normals(image, false);
    }
}

static void renormalise_band(void *context, uint32_t start, uint32_t end, Worker *worker) {
    (void)worker;
    const Image image = *(const Image *)context;
    for (uint8_t *texel = image_at(image, 0, start); texel < image_at(image, 0, end); texel += 4) {
        // One that is as near as eight bits allow is left as the artist had it.
        const CookVec3 vector = vector_of(texel);
        if (fabsf(vec3_dot(vector, vector) - MIDDLE * MIDDLE) > 2 * MIDDLE) {
            store_direction(texel, vector);
        }
    }
}

void normals_renormalise(Image image, Worker *worker) {
    bands_run(image, renormalise_band, &image, worker);
}
