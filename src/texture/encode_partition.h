// Chooses how to split a BC7 block in two.
#pragma once

#include "texture/bc7_format.h"
#include "texture/encode_fit.h"

// Texels are placed on the plane in which they scatter most, as (s, t). These are the sums of s, t, ss, st and tt.
enum {
    MOMENTS = 5,
};

// Of the 64, those that real textures use most. The rest would add a third of a dB, for half again the time.
static const uint8_t PARTITIONS_TRIED[] = {0, 1, 2, 7, 10, 13, 14, 15, 19, 20};

typedef struct Moments {
    Floats sums[MOMENTS];
} Moments;

KERNEL void place_on_plane(Pairs s[PAIRS], Pairs t[PAIRS], int channels, Cloud *cloud) {
    Floats first[4];
    Floats second[4];
    Floats rest[4][4];
    principal_axis(first, channels, cloud->scatter);
    const Floats along = scatter_along(first, channels, cloud);
    EACH_CHANNEL(c) {
        EACH_CHANNEL(d) {
            rest[c][d] = cloud->scatter[c][d] - along * first[c] * first[d];
        }
    }
    principal_axis(second, channels, rest);
    project(s, channels, cloud, first);
    project(t, channels, cloud, second);
}

// The moments of each of the 16 sets of a row's texels.
KERNEL void sum_row(Moments sets[16], int row, const Pairs s[PAIRS], const Pairs t[PAIRS]) {
    sets[0] = (Moments){0};
    UNROLLED for (int column = 0; column < 4; column++) {
        const int pair = row % 2 * 4 + column;
        const Floats x = to_floats(second_of(row < 2 ? swapped(s[pair]) : s[pair]));
        const Floats y = to_floats(second_of(row < 2 ? swapped(t[pair]) : t[pair]));
        const Moments texel = {{x, y, x * x, x * y, y * y}};
        UNROLLED for (int set = 0; set < 1 << column; set++) {
            UNROLLED for (int m = 0; m < MOMENTS; m++) {
                sets[set | 1 << column].sums[m] = sets[set].sums[m] + texel.sums[m];
            }
        }
    }
}

KERNEL Moments moments_of(Moments rows[4][16], uint32_t texels) {
    Moments moments;
    UNROLLED for (int m = 0; m < MOMENTS; m++) {
        moments.sums[m] = (rows[0][texels & 15].sums[m] + rows[1][texels >> 4 & 15].sums[m]) +
                          (rows[2][texels >> 8 & 15].sums[m] + rows[3][texels >> 12].sums[m]);
    }
    return moments;
}

// In proportion to the error of a line through these texels: all the scatter across it, and a little of that along it.
KERNEL Floats line_cost(const Moments *moments, float inverse_count) {
    const Floats *sums = moments->sums;
    const Floats mean_s = sums[0] * inverse_count;
    const Floats ss = sums[2] - mean_s * sums[0];
    const Floats st = sums[3] - mean_s * sums[1];
    const Floats tt = sums[4] - sums[1] * sums[1] * inverse_count;
    return ss + tt - 0.98F * square_root((ss - tt) * (ss - tt) + (st + st) * (st + st));
}

KERNEL Ints best_partition(int channels, Cloud *cloud) {
    Pairs s[PAIRS];
    Pairs t[PAIRS];
    Moments rows[4][16];
    place_on_plane(s, t, channels, cloud);
    UNROLLED for (int row = 0; row < 4; row++) {
        sum_row(rows[row], row, s, t);
    }
    const Moments whole = moments_of(rows, 0xFFFF);
    Floats least = floats(INFINITY);
    UNROLLED for (size_t i = 0; i < sizeof PARTITIONS_TRIED; i++) {
        const int32_t partition = PARTITIONS_TRIED[i];
        const uint32_t texels = BC7_HALVES[partition];
        const float count = (float)__builtin_popcount(texels);
        const Moments second = moments_of(rows, texels);
        Moments first;
        UNROLLED for (int m = 0; m < MOMENTS; m++) {
            first.sums[m] = whole.sums[m] - second.sums[m];
        }
        // The partition rides in the cost's lowest bits. The floor keeps that from making a denormal.
        const Floats cost = greater(line_cost(&first, 1 / (16 - count)) + line_cost(&second, 1 / count), floats(1));
        least = lesser(least, (Floats)(((Ints)cost & ~63) | partition));
    }
    return (Ints)least & 63;
}

// The texels of the second subset.
KERNEL void partition_members(Pairs members[PAIRS], Ints partition) {
    Ints rows = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const int32_t texels = BC7_HALVES[partition[lane]];
        rows[lane] = (texels & 255) | texels >> 8 << 16;
    }
    EACH_PAIR(i) {
        members[i] = ((Pairs)rows & (int16_t)(1 << i)) != 0;
    }
}
