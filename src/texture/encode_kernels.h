// The encoders, written once and built for each instruction set: see base/lanes.h for what the includer defines.
#pragma once

#include "texture/encode.h"
#include "texture/encode_bc7.h"

KERNEL void store_words(uint8_t *blocks, size_t block_size, Bits first, Bits second) {
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        const uint32_t words[2] = {first[lane], second[lane]};
        memcpy(blocks + block_of_lane(lane) * block_size, words, sizeof words);
    }
}

// Draws the whole block a third of the way between two neighbouring colours, which is three times as fine as 5:6:5.
// Returns the squared error.
KERNEL Floats flat_bc1(Line *codes, const Cloud *cloud) {
    Floats error = cloud->spread;
    UNROLLED for (int c = 0; c < 3; c++) {
        const Grid grid = grid_of_bits(c == 1 ? 6 : 5);
        const Floats thirds = truncated(cloud->mean[c] * (grid.top * (3.0F / 255)) + 0.5F);
        codes->ends[0][c] = truncated(thirds * (1.0F / 3) + 0.5F);
        codes->ends[1][c] = thirds - 2 * codes->ends[0][c];
        const Floats missed =
            (2 * grid_value(grid, codes->ends[0][c]) + grid_value(grid, codes->ends[1][c])) * (1.0F / 3) -
            cloud->mean[c];
        error += 16 * missed * missed;
    }
    return error;
}

KERNEL Bits packed_565(const Floats codes[4]) {
    return (Bits)to_ints(codes[0] * 2048 + codes[1] * 32 + codes[2]);
}

KERNEL void encode_bc1(uint8_t *blocks, const uint8_t *rgba, size_t pitch) {
    const int channels = 3;
    const Floats steps = floats(3);
    Texels texels;
    Cloud cloud;
    Pairs indices[PAIRS];
    Line line;
    Line codes;
    Stiffness stiffness;
    load_texels(&texels, channels, rgba, pitch);
    cloud_gather(&cloud, channels, texels.channels, NULL);
    indices_along_axis(indices, channels, &cloud, steps);
    Floats error = best_line(&line, &stiffness, channels, &cloud, indices, steps);
    EACH_CHANNEL(c) {
        const Grid grid = grid_of_bits(c == 1 ? 6 : 5);
        error += round_channel(&line, &codes, c, grid, (Codes[]){all_codes(grid), all_codes(grid)}, stiffness);
    }
    indices_on_line(indices, channels, &cloud, &line, steps);

    Line flat;
    const Ints is_flat = flat_bc1(&flat, &cloud) <= error;
    const Ints colours[2] = {choose_ints(is_flat, (Ints)packed_565(flat.ends[0]), (Ints)packed_565(codes.ends[0])),
                             choose_ints(is_flat, (Ints)packed_565(flat.ends[1]), (Ints)packed_565(codes.ends[1]))};
    Bits order = packed_rows(indices, 0, ints(4)) | packed_rows(indices, 1, ints(4)) << 8;
    order = (Bits)choose_ints(is_flat, ints(0x55555555), (Ints)order);
    // Four colours need the greater endpoint first. Equal endpoints have only three, and the fourth index is clear.
    const Ints reversed = colours[0] < colours[1];
    order = (order ^ (Bits)reversed) & (Bits)(colours[0] != colours[1]);
    // BC1 numbers the steps 0, 2, 3, 1.
    const Bits high = order >> 1 & 0x55555555;
    store_words(blocks, 8,
                (Bits)choose_ints(reversed, colours[1], colours[0]) |
                    (Bits)choose_ints(reversed, colours[0], colours[1]) << 16,
                high | ((order & 0x55555555) ^ high) << 1);
}

// One half of a BC5 block.
KERNEL void encode_channel(uint8_t *blocks, const Pairs texels[][PAIRS]) {
    const Floats steps = floats(7);
    const Grid grid = grid_of_bits(8);
    Cloud cloud;
    Pairs indices[PAIRS];
    Line line;
    Line codes;
    Stiffness stiffness;
    cloud_gather(&cloud, 1, texels, NULL);
    indices_along_axis(indices, 1, &cloud, steps);
    for (int pass = 0; pass < 2; pass++) {
        best_line(&line, &stiffness, 1, &cloud, indices, steps);
        round_channel(&line, &codes, 0, grid, (Codes[]){all_codes(grid), all_codes(grid)}, stiffness);
        indices_on_line(indices, 1, &cloud, &line, steps);
    }
    // Eight values need the greater endpoint first, and are numbered 0, 2, 3, 4, 5, 6, 7, 1 from it.
    const Floats first = line.ends[0][0];
    const Floats second = line.ends[1][0];
    EACH_PAIR(i) {
        const Pairs step = (indices[i] ^ (Pairs)(first < second)) & (Pairs)(first != second) & 7;
        const Pairs next = (step + 1) & 7;
        indices[i] = next ^ ((next < 2) & 1);
    }
    const Bits rows[2] = {packed_rows(indices, 0, ints(8)), packed_rows(indices, 1, ints(8))};
    const Bits upper = (rows[0] & 0xFFF) | (rows[1] & 0xFFF) << 12;
    const Bits lower = rows[0] >> 16 | rows[1] >> 16 << 12;
    const Bits ends = (Bits)to_ints(greater(first, second) + lesser(first, second) * 256);
    store_words(blocks, 16, ends | upper << 16, upper >> 16 | lower << 8);
}

KERNEL void encode_bc5(uint8_t *blocks, const uint8_t *rgba, size_t pitch) {
    Texels texels;
    load_texels(&texels, 2, rgba, pitch);
    for (int c = 0; c < 2; c++) {
        encode_channel(blocks + 8 * c, &texels.channels[c]);
    }
}

TARGET static void encode_lanes(uint8_t *blocks, CookFormat format, const uint8_t *rgba, size_t pitch) {
    if (format == COOK_FORMAT_BC1) {
        encode_bc1(blocks, rgba, pitch);
    } else if (format == COOK_FORMAT_BC5) {
        encode_bc5(blocks, rgba, pitch);
    } else {
        encode_bc7(blocks, rgba, pitch);
    }
}
