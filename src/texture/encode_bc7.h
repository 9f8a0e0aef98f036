// BC7. Each block tries one line (mode 6), a line with one channel apart (4 or 5) and two lines (1, 3 or 7), and
// keeps whichever decodes nearest. Lanes differ in mode, so a mode's numbers are vectors too.
//
// An opaque block's alpha is taken as 0 throughout and set to all ones at the end, so that it comes back exactly.
#pragma once

#include "texture/bc7_pack.h"
#include "texture/encode_partition.h"

// A squared error, summed over a block, that is not worth another try.
static const int32_t GOOD_ENOUGH = 12;
static const int32_t UNUSABLE = 1 << 28;

// How a mode stores one line.
typedef struct Plan {
    Grid grid;
    Floats steps;
    bool has_low_bits; // the last bit of an endpoint's code is the same in every channel...
    Ints shared_low;   // ...and at both ends
    Ints low_is_set;   // ...and is 1
    Ints has_alpha;    // the fourth or only channel is alpha, whose 0 and 255 must be kept
} Plan;

typedef struct Fit {
    Bits ends[2];
    Pairs indices[PAIRS];
    Ints error;
} Fit;

// A Bc7Block in each lane.
typedef struct Choice {
    Ints error;
    Ints mode, partition, rotation, selector;
    Bits ends[2][2], rows[2][2];
} Choice;

// For each endpoint, whether its alpha must be 255, and whether 0.
typedef struct Pins {
    Ints opaque[2], clear[2];
} Pins;

KERNEL Grid choose_grid(Ints mask, int bits, int other_bits) {
    const Grid yes = grid_of_bits(bits);
    const Grid no = grid_of_bits(other_bits);
    return (Grid){choose(mask, yes.top, no.top), choose(mask, yes.widening, no.widening)};
}

KERNEL Pins pin_alpha(Line *line, int c, const Cloud *cloud, Ints has_alpha) {
    Ints least;
    Ints most;
    extremes(&least, &most, cloud->offsets[c]);
    const Ints centre = to_ints(cloud->centre[c]);
    const Ints some_opaque = has_alpha & ((most >> 7) + centre == 255);
    const Ints some_clear = has_alpha & ((least >> 7) + centre == 0);
    const Ints rises = line->ends[1][c] > line->ends[0][c];
    Pins pins;
    UNROLLED for (int end = 0; end < 2; end++) {
        const Ints is_upper = end ? rises : ~rises;
        pins.opaque[end] = some_opaque & (is_upper | (least == most));
        pins.clear[end] = some_clear & (~is_upper | (least == most));
        line->ends[end][c] = choose(pins.opaque[end], floats(255), only(~pins.clear[end], line->ends[end][c]));
    }
    return pins;
}

// Gives each endpoint the low bit that is nearer for most of its channels.
KERNEL void choose_low_bits(Codes codes[2], int channels, const Line *line, const Plan *plan, const Pins *pins) {
    Floats oddness[2] = {0};
    UNROLLED for (int end = 0; end < 2; end++) {
        EACH_CHANNEL(c) {
            const Floats code = clamped(line->ends[end][c], floats(0), floats(255)) * (plan->grid.top * (1.0F / 255));
            const Floats vote = magnitude(code - 2 * truncated(code * 0.5F + 0.5F)) - 0.5F;
            oddness[end] += c == 3 ? only(plan->has_alpha, vote) : vote;
        }
    }
    UNROLLED for (int end = 0; end < 2; end++) {
        const Ints odd = oddness[end] + only(plan->shared_low, oddness[1 - end]) > 0;
        const Ints set = (odd | plan->low_is_set | pins->opaque[end]) & ~pins->clear[end];
        codes[end] = (Codes){only(set, floats(1)), floats(2), floats(0.5F), (plan->grid.top - 1) * 0.5F};
    }
}

KERNEL void round_line(Line *line, Line *chosen, int channels, const Cloud *cloud, const Plan *plan,
                       Stiffness stiffness) {
    const int alpha = channels - 1;
    const Pins pins = channels == 3 ? (Pins){0} : pin_alpha(line, alpha, cloud, plan->has_alpha);
    Codes codes[2] = {all_codes(plan->grid), all_codes(plan->grid)};
    if (channels > 1 && plan->has_low_bits) {
        choose_low_bits(codes, channels, line, plan, &pins);
    }
    EACH_CHANNEL(c) {
        round_channel(line, chosen, c, plan->grid, codes, stiffness);
    }
    if (channels == 3) {
        return;
    }
    UNROLLED for (int end = 0; end < 2; end++) {
        const Ints zero = channels == 4 ? pins.clear[end] | ~plan->has_alpha : pins.clear[end];
        chosen->ends[end][alpha] = choose(pins.opaque[end], plan->grid.top, only(~zero, chosen->ends[end][alpha]));
        line->ends[end][alpha] = grid_value(plan->grid, chosen->ends[end][alpha]);
    }
}

// Decodes as a GPU does, and returns the squared error; UNUSABLE more when an alpha of 0 or 255 is lost.
KERNEL Ints exact_error(int channels, const Cloud *cloud, const Line *line, const Pairs indices[PAIRS],
                        const Plan *plan) {
    const Pairs per_step = paired(to_ints(64 * 256 / plan->steps + 0.5F));
    Pairs weights[PAIRS];
    EACH_PAIR(i) {
        weights[i] = (indices[i] * per_step + 128) >> 8;
    }
    Ints error = {0};
    Pairs lost = {0};
    EACH_CHANNEL(c) {
        const Pairs start = paired(to_ints(line->ends[0][c] - cloud->centre[c]));
        const Pairs rise = paired(to_ints(line->ends[1][c] - line->ends[0][c]));
        const Pairs clear = paired(-to_ints(cloud->centre[c]));
        EACH_PAIR(i) {
            const Pairs wanted = cloud->offsets[c][i] >> 7;
            const Pairs missed = (start + ((rise * weights[i] + 32) >> 6) - wanted) & cloud->members[i];
            error += dot(missed, missed);
            if (c == 3) {
                lost |= missed & ((wanted == clear) | (wanted == clear + 255));
            }
        }
    }
    return error + (((Ints)lost != 0) & UNUSABLE);
}

KERNEL void fit_channels(Fit *fit, int channels, Cloud *cloud, const Plan *plan) {
    Line line;
    Line codes;
    Stiffness stiffness;
    indices_along_axis(fit->indices, channels, cloud, plan->steps, 0);
    best_line(&line, &stiffness, channels, cloud, fit->indices, plan->steps);
    round_line(&line, &codes, channels, cloud, plan, stiffness);
    indices_on_line(fit->indices, channels, cloud, &line, plan->steps);
    fit->error = exact_error(channels, cloud, &line, fit->indices, plan);
    UNROLLED for (int end = 0; end < 2; end++) {
        fit->ends[end] = (Bits){0};
        EACH_CHANNEL(c) {
            fit->ends[end] |= (Bits)to_ints(codes.ends[end][c]) << 8 * c;
        }
    }
}

// These three are built once for each number of channels, and not once for each call. An opaque block gets the same
// answers from three channels as from four.
TARGET __attribute__((noinline)) static void fit_line(Fit *fit, int channels, Cloud *cloud, const Plan *plan) {
    channels == 1   ? fit_channels(fit, 1, cloud, plan)
    : channels == 3 ? fit_channels(fit, 3, cloud, plan)
                    : fit_channels(fit, 4, cloud, plan);
}

TARGET __attribute__((noinline)) static void gather(Cloud *cloud, int channels, const Pairs texels[][PAIRS],
                                                    const Pairs *members) {
    channels == 1   ? cloud_gather(cloud, 1, texels, members)
    : channels == 3 ? cloud_gather(cloud, 3, texels, members)
                    : cloud_gather(cloud, 4, texels, members);
}

TARGET __attribute__((noinline)) static Ints split(int channels, Cloud *cloud) {
    return channels == 3 ? best_partition(3, cloud) : best_partition(4, cloud);
}

KERNEL void set_rows(Bits rows[2], const Pairs indices[PAIRS], Floats steps) {
    rows[0] = packed_rows(indices, 0, to_ints(steps) + 1);
    rows[1] = packed_rows(indices, 1, to_ints(steps) + 1);
}

KERNEL void keep_better(Choice *best, const Choice *other, Ints wanted) {
    const Ints better = wanted & (other->error < best->error);
    best->error = choose_ints(better, other->error, best->error);
    best->mode = choose_ints(better, other->mode, best->mode);
    best->partition = choose_ints(better, other->partition, best->partition);
    best->rotation = choose_ints(better, other->rotation, best->rotation);
    best->selector = choose_ints(better, other->selector, best->selector);
    UNROLLED for (int i = 0; i < 4; i++) {
        best->ends[i / 2][i % 2] =
            (Bits)choose_ints(better, (Ints)other->ends[i / 2][i % 2], (Ints)best->ends[i / 2][i % 2]);
        best->rows[i / 2][i % 2] =
            (Bits)choose_ints(better, (Ints)other->rows[i / 2][i % 2], (Ints)best->rows[i / 2][i % 2]);
    }
}

KERNEL void try_one_line(Choice *choice, int channels, Cloud *whole, Ints opaque) {
    const Plan plan = {grid_of_bits(8), floats(15), .has_low_bits = true, .low_is_set = opaque, .has_alpha = ~opaque};
    Fit fit;
    fit_line(&fit, channels, whole, &plan);
    *choice = (Choice){.error = fit.error, .mode = ints(6)};
    UNROLLED for (int end = 0; end < 2; end++) {
        choice->ends[0][end] = fit.ends[end] | (Bits)opaque << 24;
    }
    set_rows(choice->rows[0], fit.indices, plan.steps);
}

// The colour channel, from 1, without which the other two lie nearest to a line, and a high guess at the error.
KERNEL Ints odd_channel_out(Floats *error, const Cloud *whole) {
    Ints rotation = {0};
    Floats least = floats(INFINITY);
    UNROLLED for (int c = 0; c < 3; c++) {
        const Floats first = whole->scatter[(c + 1) % 3][(c + 1) % 3];
        const Floats second = whole->scatter[(c + 2) % 3][(c + 2) % 3];
        const Floats both = 2 * whole->scatter[(c + 1) % 3][(c + 2) % 3];
        const Floats across = first + second - square_root((first - second) * (first - second) + both * both);
        rotation = choose_ints(across < least, ints(c + 1), rotation);
        least = lesser(across, least);
    }
    *error = least + whole->spread * 0.04F + 16;
    return rotation;
}

// A block with alpha sets that apart, which always keeps its 0 and 255.
KERNEL void try_channel_apart(Choice *choice, const Texels *texels, Ints rotation, Ints opaque) {
    Texels turned;
    EACH_PAIR(i) {
        turned.channels[3][i] = texels->channels[3][i];
        UNROLLED for (int c = 0; c < 3; c++) {
            const Pairs moves = (Pairs)(rotation == c + 1);
            turned.channels[c][i] = texels->channels[c][i] & ~moves;
            turned.channels[3][i] |= texels->channels[c][i] & moves;
        }
    }
    Cloud colour;
    Cloud apart;
    gather(&colour, 3, turned.channels, NULL);
    gather(&apart, 1, &turned.channels[3], NULL);

    // Mode 4 gives one of the two twice the steps, for coarser endpoints.
    const Ints coarse = greater(colour.spread, apart.spread) > 2500;
    const Ints selector = coarse & (colour.spread > apart.spread);
    const Plan plans[2] = {
        {choose_grid(coarse, 5, 7), choose(selector, floats(7), floats(3)), .has_low_bits = false},
        {choose_grid(coarse, 6, 8), choose(coarse & ~selector, floats(7), floats(3)), .has_alpha = ~opaque},
    };
    Fit fits[2];
    fit_line(&fits[0], 3, &colour, &plans[0]);
    fit_line(&fits[1], 1, &apart, &plans[1]);
    *choice = (Choice){fits[0].error + fits[1].error, coarse + 5, .rotation = rotation, .selector = selector & 1};
    const Ints top = to_ints(plans[0].grid.top);
    const Ints moved_alpha = ((rotation == 1) & top) | ((rotation == 2) & top << 8) | ((rotation == 3) & top << 16);
    UNROLLED for (int i = 0; i < 2; i++) {
        choice->ends[0][i] = fits[0].ends[i] | (Bits)moved_alpha | fits[1].ends[i] << 24;
        set_rows(choice->rows[i], fits[i].indices, plans[i].steps);
    }
}

KERNEL void try_two_lines(Choice *choice, int channels, const Texels *texels, Cloud *whole, Ints opaque) {
    const Ints partition = split(channels, whole);
    Pairs members[2][PAIRS];
    partition_members(members[1], partition);
    EACH_PAIR(i) {
        members[0][i] = ~members[1][i];
    }
    Cloud clouds[2];
    Fit fits[2];
    gather(&clouds[0], channels, texels->channels, members[0]);
    gather(&clouds[1], channels, texels->channels, members[1]);

    // Mode 1 has twice the steps of mode 3, for coarser endpoints. Only mode 7 has alpha.
    const Ints coarse = opaque & (clouds[0].spread + clouds[1].spread > 600);
    const Grid solid = choose_grid(coarse, 7, 8);
    const Plan plan = {
        {choose(opaque, solid.top, grid_of_bits(6).top), choose(opaque, solid.widening, grid_of_bits(6).widening)},
        choose(coarse, floats(7), floats(3)),
        .has_low_bits = true,
        .shared_low = coarse,
        .has_alpha = ~opaque};
    *choice =
        (Choice){.mode = choose_ints(opaque, choose_ints(coarse, ints(1), ints(3)), ints(7)), .partition = partition};
    for (int subset = 0; subset < 2; subset++) {
        fit_line(&fits[subset], channels, &clouds[subset], &plan);
        choice->error += fits[subset].error;
        memcpy(choice->ends[subset], fits[subset].ends, sizeof fits[subset].ends);
    }
    EACH_PAIR(i) {
        fits[0].indices[i] |= fits[1].indices[i];
    }
    set_rows(choice->rows[0], fits[0].indices, plan.steps);
}

KERNEL void pack_lane(uint8_t *bytes, const Choice *choice, int lane) {
    Bc7Block block = {.mode = (uint32_t)choice->mode[lane],
                      .partition = (uint32_t)choice->partition[lane],
                      .rotation = (uint32_t)choice->rotation[lane],
                      .selector = (uint32_t)choice->selector[lane]};
    UNROLLED for (int i = 0; i < 4; i++) {
        block.ends[i / 2][i % 2] = choice->ends[i / 2][i % 2][lane];
        block.rows[i / 2][i % 2] = choice->rows[i / 2][i % 2][lane];
    }
    bc7_pack(bytes, &block);
}

KERNEL void encode_bc7(uint8_t *blocks, const uint8_t *rgba, size_t pitch) {
    Texels texels;
    load_texels(&texels, 4, rgba, pitch);
    Pairs solid = texels.channels[3][0];
    EACH_PAIR(i) {
        solid &= texels.channels[3][i];
    }
    const Ints opaque = (Ints)solid == 0xFF00FF;
    EACH_PAIR(i) {
        texels.channels[3][i] &= ~(Pairs)opaque;
    }
    const int channels = any(~opaque) ? 4 : 3;
    Cloud whole;
    gather(&whole, channels, texels.channels, NULL);
    const Ints varies = whole.spread > 0;

    Choice best = {0};
    Choice other;
    if (any(varies)) {
        try_one_line(&best, channels, &whole, opaque);
        best.error &= varies;
    }
    Ints wanted = best.error > GOOD_ENOUGH;
    if (any(wanted)) {
        try_two_lines(&other, channels, &texels, &whole, opaque);
        keep_better(&best, &other, wanted);
    }
    // Few opaque blocks gain from this, so they try it only when the scatter says that they will.
    Floats estimate;
    const Ints rotation = odd_channel_out(&estimate, &whole) & opaque;
    wanted = best.error > GOOD_ENOUGH + (to_ints(estimate) & opaque);
    if (any(wanted)) {
        try_channel_apart(&other, &texels, rotation, opaque);
        keep_better(&best, &other, wanted);
    }
    for (int lane = 0; lane < LANES; lane++) {
        const int block = block_of_lane(lane);
        if (varies[lane]) {
            pack_lane(blocks + 16 * block, &best, lane);
        } else {
            bc7_pack_flat(blocks + 16 * block, rgba + 16 * block);
        }
    }
}
