// The encoders, written once and built for each instruction set: see base/lanes.h for what the includer defines.
#pragma once

// These are long chains of vector work, which gcc interleaves only when asked. It gains about a tenth.
#if !defined(__clang__) && __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "texture/encode.h"
#include "texture/encode_bc1.h"
#include "texture/encode_bc7.h"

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
    indices_along_axis(indices, 1, &cloud, steps, 0);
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
