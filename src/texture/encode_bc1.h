// BC1, in its four-colour form.
#pragma once

#include "texture/encode_fit.h"

KERNEL Grid grid_565(int c) {
    return grid_of_bits(c == 1 ? 6 : 5);
}

enum {
    ONE_THIRD = 21846, // for high_product
};

// 0, -1, 1, -2, 2.
KERNEL Pairs shift_of_attempt(Pairs attempt) {
    return attempt >> 1 ^ -(attempt & 1);
}

// The codes of one channel that draw about so many thirds of a code: twice the first, plus the second.
KERNEL void split_thirds(Pairs codes[2], Pairs thirds, Pairs shift, int bits) {
    const Pairs none = {0};
    const Pairs top = none + (int16_t)((1 << bits) - 1);
    codes[0] = pairs_lesser(pairs_greater(high_product(thirds + 1, none + ONE_THIRD) + shift, none), top);
    codes[1] = pairs_lesser(pairs_greater(thirds - 2 * codes[0], none), top);
}

// Draws the whole block a third of the way between two near colours, which is three times as fine as 5:6:5. Codes are
// not quite evenly spaced, so pairs a little further apart reach values that neighbours miss. The halves of a lane try
// the thirds below and above the mean. Returns the squared error.
KERNEL Floats flat_codes(Line *codes, const Cloud *cloud) {
    Floats error = cloud->spread;
    UNROLLED for (int c = 0; c < 3; c++) {
        const int bits = c == 1 ? 6 : 5;
        const int16_t widening = (int16_t)((1 << bits) + 1);
        const Ints below = to_ints((cloud->mean[c] + 1.0F / 3) * (grid_565(c).top * (3.0F / 255)));
        const Pairs thirds = (Pairs)(below | (below + 1) << 16);
        const Pairs sum = paired(to_ints(cloud->mean[c] * 16));
        Pairs ends[2];
        Pairs least = (Pairs){0} + INT16_MAX; // the miss in sixteenths, above three bits for the attempt
        UNROLLED for (int16_t attempt = 0; attempt < 5; attempt++) {
            split_thirds(ends, thirds, shift_of_attempt((Pairs){0} + attempt), bits);
            const Pairs thrice = 2 * (ends[0] * widening >> (2 * bits - 8)) + (ends[1] * widening >> (2 * bits - 8));
            const Pairs miss = 16 * high_product(thrice, (Pairs){0} + ONE_THIRD) - sum;
            least = pairs_lesser(least, pairs_greater(miss, -miss) << 3 | attempt);
        }
        split_thirds(ends, thirds, shift_of_attempt(least & 7), bits);
        const Ints above = second_of(least) < second_of(swapped(least));
        UNROLLED for (int end = 0; end < 2; end++) {
            codes->ends[end][c] = to_floats(choose_ints(above, (Ints)ends[end] >> 16, (Ints)ends[end] & 0xFFFF));
        }
        const Floats missed = to_floats(second_of(pairs_lesser(least, swapped(least))) >> 3);
        error += missed * missed * (1.0F / 16);
    }
    return error;
}

// Takes the flat codes where they beat `error`. They cost too much to try unless the block is nearly flat.
KERNEL void consider_flat(Line *line, Line *codes, const Cloud *cloud, Floats error) {
    const Ints nearly_flat = cloud->spread * 4 < error;
    if (!any(nearly_flat)) {
        return;
    }
    Line flat = {0};
    const Ints better = nearly_flat & (flat_codes(&flat, cloud) < error);
    UNROLLED for (int end = 0; end < 2; end++) {
        UNROLLED for (int c = 0; c < 3; c++) {
            codes->ends[end][c] = choose(better, flat.ends[end][c], codes->ends[end][c]);
            line->ends[end][c] = grid_value(grid_565(c), codes->ends[end][c]);
        }
    }
}

// Near enough to the grid for the next indices to suit it.
KERNEL void round_roughly(Line *line) {
    UNROLLED for (int end = 0; end < 2; end++) {
        UNROLLED for (int c = 0; c < 3; c++) {
            const Floats top = grid_565(c).top;
            const Floats code = truncated(clamped(line->ends[end][c] * (top / 255) + 0.5F, floats(0), top));
            line->ends[end][c] = code * (255 / top);
        }
    }
}

KERNEL Ints packed_565(const Floats codes[4]) {
    return to_ints(codes[0] * 2048 + codes[1] * 32 + codes[2]);
}

KERNEL void store_bc1(uint8_t *blocks, const Line *codes, const Pairs indices[PAIRS]) {
    const Ints first = packed_565(codes->ends[0]);
    const Ints second = packed_565(codes->ends[1]);
    // Four colours need the greater endpoint first. Equal endpoints have only three, and the fourth index is clear.
    const Ints reversed = first < second;
    Bits order = packed_rows(indices, 0, ints(4)) | packed_rows(indices, 1, ints(4)) << 8;
    order = (order ^ (Bits)reversed) & (Bits)(first != second);
    // BC1 numbers the steps 0, 2, 3, 1.
    const Bits high = order >> 1 & 0x55555555;
    store_words(blocks, 8,
                (Bits)choose_ints(reversed, second, first) | (Bits)choose_ints(reversed, first, second) << 16,
                high | ((order & 0x55555555) ^ high) << 1);
}

KERNEL void encode_bc1(uint8_t *blocks, const uint8_t *rgba, size_t pitch) {
    const int channels = 3;
    const float shortest = 14; // one step of 5:6:5 in each channel
    const Floats steps = floats(3);
    Texels texels;
    Cloud cloud;
    Pairs indices[PAIRS];
    Line line;
    Line codes;
    Stiffness stiffness;
    load_texels(&texels, channels, rgba, pitch);
    cloud_gather(&cloud, channels, texels.channels, NULL);
    indices_along_axis(indices, channels, &cloud, steps, shortest);

    // In a smooth block the grid decides much, so it gets a further round.
    const Ints smooth = cloud.spread < 1500;
    if (any(smooth)) {
        Pairs suited[PAIRS];
        best_line(&line, &stiffness, channels, &cloud, indices, steps);
        round_roughly(&line);
        indices_on_line(suited, channels, &cloud, &line, steps);
        EACH_PAIR(i) {
            indices[i] = (Pairs)choose_ints(smooth, (Ints)suited[i], (Ints)indices[i]);
        }
    }

    Floats error = best_line(&line, &stiffness, channels, &cloud, indices, steps);
    EACH_CHANNEL(c) {
        const Grid grid = grid_565(c);
        error += round_channel(&line, &codes, c, grid, (Codes[]){all_codes(grid), all_codes(grid)}, stiffness);
    }
    consider_flat(&line, &codes, &cloud, error);
    indices_on_line(indices, channels, &cloud, &line, steps);
    store_bc1(blocks, &codes, indices);
}
