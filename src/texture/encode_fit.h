// Fits a line with evenly spaced steps to a block's texels, which is what every block format stores. Work for each
// texel is in 16-bit integers, two texels a lane; work for each block is in floats.
#pragma once

#include "texture/encode_lanes.h"

// A block's texels, or one subset of them.
typedef struct Cloud {
    Pairs members[PAIRS];    // a mask
    Pairs offsets[4][PAIRS]; // from `centre`, times 128; 0 for a texel that is not a member
    Floats count, inverse_count;
    Floats centre[4]; // a subset's mean, rounded, so that other texels fall within it; 0 for a whole block
    Floats mean[4];
    Floats scatter[4][4]; // the covariance, times the count
    Floats spread;        // its trace: the squared error of drawing every texel as the mean
} Cloud;

// Two endpoints, from 0 to 255.
typedef struct Line {
    Floats ends[2][4];
} Line;

// What the squared error costs for moving the best endpoints by d0 and d1: first d0² + 2 both d0 d1 + second d1².
typedef struct Stiffness {
    Floats first, both, second;
} Stiffness;

// The values that an endpoint can take: code q from 0 to `top` means floor(q * widening).
typedef struct Grid {
    Floats top, widening;
} Grid;

#define EACH_CHANNEL(c) UNROLLED for (int c = 0; c < channels; c++)
#define EACH_PAIR(i) UNROLLED for (int i = 0; i < PAIRS; i++)

KERNEL Grid grid_of_bits(int bits) {
    return (Grid){floats((float)((1 << bits) - 1)), floats((float)((1 << bits) + 1) * 256 / (float)(1 << 2 * bits))};
}

// `members` is NULL for the whole block.
KERNEL void cloud_gather(Cloud *cloud, int channels, const Pairs texels[][PAIRS], const Pairs *members) {
    Pairs count = {0};
    EACH_PAIR(i) {
        cloud->members[i] = members ? members[i] : (Pairs){0} - 1;
        count -= cloud->members[i];
    }
    cloud->count = members ? to_floats(sum_of(count)) : floats(16);
    cloud->inverse_count = 1 / cloud->count;
    Pairs offsets[4][PAIRS];
    EACH_CHANNEL(c) {
        Pairs sum = {0};
        EACH_PAIR(i) {
            sum += texels[c][i] & cloud->members[i];
        }
        cloud->mean[c] = to_floats(sum_of(sum)) * cloud->inverse_count;
        const Ints centre = members ? to_ints(cloud->mean[c] + 0.5F) : ints(0);
        cloud->centre[c] = to_floats(centre);
        EACH_PAIR(i) {
            offsets[c][i] = (texels[c][i] - paired(centre)) & cloud->members[i];
            cloud->offsets[c][i] = offsets[c][i] * 128;
        }
    }
    cloud->spread = floats(0);
    EACH_CHANNEL(c) {
        UNROLLED for (int d = 0; d <= c; d++) {
            Ints sum = {0};
            EACH_PAIR(i) {
                sum += dot(offsets[c][i], offsets[d][i]);
            }
            cloud->scatter[c][d] = cloud->scatter[d][c] = to_floats(sum) - (cloud->mean[c] - cloud->centre[c]) *
                                                                               (cloud->mean[d] - cloud->centre[d]) *
                                                                               cloud->count;
        }
        cloud->spread += cloud->scatter[c][c];
    }
}

// Makes a unit vector of any but the zero vector, and returns the length that it had.
KERNEL Floats normalise(Floats vector[4], int channels) {
    Floats square = vector[0] * vector[0];
    UNROLLED for (int c = 1; c < channels; c++) {
        square += vector[c] * vector[c];
    }
    const Floats length = square_root(square);
    const Floats scale = 1 / greater(length, floats(1e-6F));
    EACH_CHANNEL(c) {
        vector[c] *= scale;
    }
    return length;
}

// The direction of most scatter, by one power iteration from the column of the channel that varies most.
KERNEL void principal_axis(Floats axis[4], int channels, Floats scatter[4][4]) {
    Floats most = scatter[0][0];
    EACH_CHANNEL(c) {
        axis[c] = scatter[0][c];
    }
    UNROLLED for (int column = 1; column < channels; column++) {
        const Ints better = scatter[column][column] > most;
        most = greater(scatter[column][column], most);
        EACH_CHANNEL(c) {
            axis[c] = choose(better, scatter[column][c], axis[c]);
        }
    }
    Floats column[4];
    memcpy(column, axis, channels * sizeof(Floats));
    EACH_CHANNEL(c) {
        axis[c] = scatter[c][0] * column[0];
        UNROLLED for (int d = 1; d < channels; d++) {
            axis[c] += scatter[c][d] * column[d];
        }
    }
    normalise(axis, channels);
}

KERNEL Floats scatter_along(const Floats axis[4], int channels, const Cloud *cloud) {
    Floats sum = floats(0);
    EACH_CHANNEL(c) {
        EACH_CHANNEL(d) {
            sum += cloud->scatter[c][d] * axis[c] * axis[d];
        }
    }
    return sum;
}

// How far each texel is from the centre along a unit axis, in 64ths. Each channel's part is rounded down.
KERNEL void project(Pairs distances[PAIRS], int channels, const Cloud *cloud, const Floats axis[4]) {
    EACH_CHANNEL(c) {
        const Pairs factor = paired(to_ints(axis[c] * 32767));
        EACH_PAIR(i) {
            const Pairs part = high_product(cloud->offsets[c][i], factor);
            distances[i] = c ? distances[i] + part : part;
        }
    }
}

KERNEL void extremes(Ints *least, Ints *most, const Pairs values[PAIRS]) {
    Pairs low = values[0];
    Pairs high = values[0];
    EACH_PAIR(i) {
        low = pairs_lesser(low, values[i]);
        high = pairs_greater(high, values[i]);
    }
    *least = second_of(pairs_lesser(low, swapped(low)));
    *most = second_of(pairs_greater(high, swapped(high)));
}

// Rounds each distance to one of the `steps` + 1 points from `start` to `start` + `length`.
KERNEL void nearest_steps(Pairs indices[PAIRS], const Cloud *cloud, const Pairs distances[PAIRS], Floats start,
                          Floats length, Floats steps) {
    const Floats span = greater(length, floats(64)); // so that the factor fits 16 bits
    const Pairs low = paired(to_ints(start));
    const Pairs high = paired(to_ints(lesser(start + span, floats(INT16_MAX))));
    const UnsignedPairs factor = (UnsignedPairs)paired(to_ints(steps * (4 * 65536) / span + 0.5F));
    EACH_PAIR(i) {
        const UnsignedPairs along =
            (UnsignedPairs)pairs_greater(pairs_lesser(distances[i], high), low) - (UnsignedPairs)low;
        indices[i] = (Pairs)((unsigned_high_product(along, factor) + 2) >> 2) & cloud->members[i];
    }
}

// A first guess: the steps run along the cloud's axis, stopping the further short of its ends the fewer they are.
// They span at least `shortest`, since endpoints that are nearer than their grid would round to one colour.
KERNEL void indices_along_axis(Pairs indices[PAIRS], int channels, Cloud *cloud, Floats steps, float shortest) {
    Floats axis[4];
    Pairs distances[PAIRS];
    Ints least;
    Ints most;
    principal_axis(axis, channels, cloud->scatter);
    project(distances, channels, cloud, axis);
    extremes(&least, &most, distances);
    const Floats length = to_floats(most - least);
    const Floats inset = lesser(length * (0.5F / (steps * steps)), (length - shortest * 64) * 0.5F);
    nearest_steps(indices, cloud, distances, to_floats(least) + inset, length - 2 * inset, steps);
}

KERNEL void indices_on_line(Pairs indices[PAIRS], int channels, const Cloud *cloud, const Line *line, Floats steps) {
    Floats axis[4];
    Pairs distances[PAIRS];
    EACH_CHANNEL(c) {
        axis[c] = line->ends[1][c] - line->ends[0][c];
    }
    const Floats length = normalise(axis, channels);
    Floats start = floats(0);
    EACH_CHANNEL(c) {
        start += (line->ends[0][c] - cloud->centre[c]) * axis[c];
    }
    project(distances, channels, cloud, axis);
    nearest_steps(indices, cloud, distances, start * 64 - 1, length * 64, steps);
}

// The least-squares endpoints for these indices. Returns the squared error that they leave.
KERNEL Floats best_line(Line *line, Stiffness *stiffness, int channels, const Cloud *cloud, const Pairs indices[PAIRS],
                        Floats steps) {
    Pairs sums = {0};
    Ints squares = {0};
    EACH_PAIR(i) {
        sums += indices[i];
        squares += dot(indices[i], indices[i]);
    }
    const Floats sum = to_floats(sum_of(sums));
    const Floats mean = sum * cloud->inverse_count;
    // Unless the indices are all the same, this is at least a half.
    const Floats inverse_scatter = 1 / greater(to_floats(squares) - sum * mean, floats(0.25F));
    Floats error = cloud->spread;
    EACH_CHANNEL(c) {
        Ints products = {0};
        EACH_PAIR(i) {
            products += dot(indices[i], cloud->offsets[c][i]);
        }
        const Floats together = to_floats(products) * (1.0F / 128) - sum * (cloud->mean[c] - cloud->centre[c]);
        const Floats slope = together * inverse_scatter;
        line->ends[0][c] = cloud->mean[c] - slope * mean;
        line->ends[1][c] = line->ends[0][c] + slope * steps;
        error -= slope * together;
    }
    const Floats step = 1 / steps;
    stiffness->second = to_floats(squares) * step * step;
    stiffness->both = sum * step - stiffness->second;
    stiffness->first = cloud->count - sum * step - stiffness->both;
    return error;
}

KERNEL Floats grid_value(Grid grid, Floats code) {
    return truncated(code * grid.widening);
}

// The codes that one endpoint may use: `low` + k * `stride`. BC7 fixes the lowest bit for all channels at once.
typedef struct Codes {
    Floats low, stride, inverse_stride, last;
} Codes;

KERNEL Codes all_codes(Grid grid) {
    return (Codes){floats(0), floats(1), floats(1), grid.top};
}

// The code at or below `value`, once `lift` of a stride is added.
KERNEL Floats code_near(Grid grid, Codes codes, Floats value, float lift) {
    const Floats k = (value * (grid.top * (1.0F / 255)) - codes.low) * codes.inverse_stride + lift;
    return truncated(clamped(k, floats(0), codes.last)) * codes.stride + codes.low;
}

// Rounds one channel of the line, and returns the squared error that this adds. The first endpoint is tried down
// and up, and each time the second moves to make up for it.
KERNEL Floats round_channel(Line *line, Line *chosen, int c, Grid grid, const Codes codes[2], Stiffness stiffness) {
    const Floats ideal[2] = {line->ends[0][c], line->ends[1][c]};
    const Floats leverage = stiffness.both / greater(stiffness.second, floats(1e-3F));
    Floats least = {0};
    UNROLLED for (int up = 0; up < 2; up++) {
        const Floats code0 = code_near(grid, codes[0], ideal[0], (float)up);
        const Floats value0 = grid_value(grid, code0);
        const Floats moved0 = value0 - ideal[0];
        const Floats code1 = code_near(grid, codes[1], ideal[1] - leverage * moved0, 0.5F);
        const Floats value1 = grid_value(grid, code1);
        const Floats moved1 = value1 - ideal[1];
        const Floats error = moved0 * (stiffness.first * moved0 + (stiffness.both + stiffness.both) * moved1) +
                             stiffness.second * moved1 * moved1;
        const Ints better = up ? error < least : ints(-1);
        least = up ? lesser(error, least) : error;
        chosen->ends[0][c] = up ? choose(better, code0, chosen->ends[0][c]) : code0;
        chosen->ends[1][c] = up ? choose(better, code1, chosen->ends[1][c]) : code1;
    }
    line->ends[0][c] = grid_value(grid, chosen->ends[0][c]);
    line->ends[1][c] = grid_value(grid, chosen->ends[1][c]);
    return least;
}

// Four indices of `bits` each, side by side: rows 0 and 2 for `row` 0, rows 1 and 3 for `row` 1.
KERNEL Bits packed_rows(const Pairs indices[PAIRS], int row, Ints levels) {
    const UnsignedPairs factor = (UnsignedPairs)paired(levels);
    UnsignedPairs packed = (UnsignedPairs)indices[4 * row + 3];
    UNROLLED for (int column = 2; column >= 0; column--) {
        packed = packed * factor + (UnsignedPairs)indices[4 * row + column];
    }
    return (Bits)packed;
}
