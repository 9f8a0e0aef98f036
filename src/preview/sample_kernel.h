// Texture sampling, as the D3D11 specification has it. Each group of four lanes is a 2x2 quad of pixels, which
// gives the derivatives that choose a mip. The includer sets up base/lanes.h.
#pragma once

#include "base/lanes.h"
#include "cook/drawing.h"
#include "preview/texels.h"

#define QUAD_COUNT (LANES / 4)

// Shuffle indices that do the same in each quad.
#if LANES == 4
#define EACH_QUAD(a, b, c, d) a, b, c, d
#else
#define EACH_QUAD(a, b, c, d) a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4
#endif
#define FROM_CORNER(value, corner) __builtin_shufflevector(value, value, EACH_QUAD(corner, corner, corner, corner))

typedef uint64_t TexelLanes __attribute__((vector_size(4 * LANES)));

typedef struct Colours {
    Floats r, g, b, a;
} Colours;

// Within what an int holds.
KERNEL Floats floored(Floats value) {
    const Ints whole = to_ints(value);
    return to_floats(whole + (to_floats(whole) > value));
}

// Within 0.008.
KERNEL Floats rough_log2(Floats value) {
    const Floats fraction = (Floats)(((Ints)value & 0x7FFFFF) | 0x3F800000) - 1;
    return to_floats(((Ints)value >> 23) - 127) + fraction + fraction * (1 - fraction) * 0.3466F;
}

// Brings a coordinate to where only the texels next to the edge still depend on the address mode.
KERNEL Floats fold(Floats at, CookAddress address) {
    at = clamped(at, floats(-1e9F), floats(1e9F));
    switch (address) {
    case COOK_ADDRESS_WRAP:
        return at - floored(at);
    case COOK_ADDRESS_MIRROR:
        return magnitude(at - 2 * floored(at * 0.5F + 0.5F));
    case COOK_ADDRESS_MIRROR_ONCE:
        return lesser(magnitude(at), floats(2));
    default:
        return clamped(at, floats(-1), floats(2));
    }
}

// The two texels round a point on one axis. One that is out on the border has no weight.
typedef struct Taps {
    Floats texels[2], weights[2];
} Taps;

KERNEL Taps find_taps(Floats folded, Floats size, CookAddress address, bool nearest) {
    const Floats at = folded * size - (nearest ? 0 : 0.5F);
    const Floats first = floored(at);
    const Floats share = nearest ? floats(0) : at - first;
    Taps taps = {{first, first + 1}, {1 - share, share}};
    UNROLLED for (int i = 0; i < 2; i++) {
        if (address == COOK_ADDRESS_WRAP) {
            taps.texels[i] += only(taps.texels[i] < 0, size) - only(taps.texels[i] >= size, size);
        }
        const Floats inside = clamped(taps.texels[i], floats(0), size - 1);
        if (address == COOK_ADDRESS_BORDER) {
            taps.weights[i] = only(inside == taps.texels[i], taps.weights[i]);
        }
        taps.texels[i] = inside;
    }
    return taps;
}

KERNEL void add_texels(Colours *sum, const TexelMip *const mips[QUAD_COUNT], Ints index, Floats weight) {
    const Texel *first = mips[0]->texels;
#if LANES == 4
    const TexelLanes upper = {first[index[0]], first[index[1]]};
    const TexelLanes lower = {first[index[2]], first[index[3]]};
#else
    const Texel *second = mips[1]->texels;
    const TexelLanes upper = {first[index[0]], first[index[1]], second[index[4]], second[index[5]]};
    const TexelLanes lower = {first[index[2]], first[index[3]], second[index[6]], second[index[7]]};
#endif
    const Bits red_green =
        (Bits)__builtin_shufflevector((Floats)upper, (Floats)lower, EACH_QUAD(0, 2, LANES, LANES + 2));
    const Bits blue_alpha =
        (Bits)__builtin_shufflevector((Floats)upper, (Floats)lower, EACH_QUAD(1, 3, LANES + 1, LANES + 3));
    sum->r += to_floats((Ints)(red_green & 0xFFFF)) * weight;
    sum->g += to_floats((Ints)(red_green >> 16)) * weight;
    sum->b += to_floats((Ints)(blue_alpha & 0xFFFF)) * weight;
    sum->a += to_floats((Ints)(blue_alpha >> 16)) * weight;
}

// Adds one mip's sample at a folded point, times `weight`.
KERNEL void add_mip(Colours *sum, TexelTexture *texture, const CookSampler *sampler, Ints level, Floats u, Floats v,
                    Floats weight) {
    const TexelMip *mips[QUAD_COUNT];
    Ints width = {0};
    Ints height = {0};
    UNROLLED for (int quad = 0; quad < QUAD_COUNT; quad++) {
        mips[quad] = texels_mip(texture, level[quad * 4]);
        const Ints in_quad = (Ints){EACH_QUAD(0, 0, 0, 0)} == quad * 4;
        width |= in_quad & (int32_t)mips[quad]->stored.width;
        height |= in_quad & (int32_t)mips[quad]->stored.height;
    }
    const bool nearest = sampler->filter == COOK_FILTER_POINT;
    const Taps across = find_taps(u, to_floats(width), sampler->address_u, nearest);
    const Taps down = find_taps(v, to_floats(height), sampler->address_v, nearest);
    UNROLLED for (int y = 0; y < 2; y++) {
        const Ints row = to_ints(down.texels[y]) * width;
        const Floats row_weight = down.weights[y] * weight * (1.0F / UINT16_MAX);
        UNROLLED for (int x = 0; x < 2; x++) {
            add_texels(sum, mips, row + to_ints(across.texels[x]), row_weight * across.weights[x]);
        }
    }
    if (sampler->address_u == COOK_ADDRESS_BORDER || sampler->address_v == COOK_ADDRESS_BORDER) {
        const Floats outside =
            weight * (1 - (across.weights[0] + across.weights[1]) * (down.weights[0] + down.weights[1]));
        sum->r += outside * sampler->border[0];
        sum->g += outside * sampler->border[1];
        sum->b += outside * sampler->border[2];
        sum->a += outside * sampler->border[3];
    }
}

// How a pixel lies on the texture: its longer side in UV, and both sides' squared lengths in texels.
typedef struct Footprint {
    Floats u, v;
    Floats longer, shorter;
} Footprint;

KERNEL Footprint find_footprint(const CookMip *top, Floats u, Floats v) {
    Floats du[2] = {FROM_CORNER(u, 1) - FROM_CORNER(u, 0), FROM_CORNER(u, 2) - FROM_CORNER(u, 0)};
    Floats dv[2] = {FROM_CORNER(v, 1) - FROM_CORNER(v, 0), FROM_CORNER(v, 2) - FROM_CORNER(v, 0)};
    Floats squared[2];
    UNROLLED for (int i = 0; i < 2; i++) {
        const Floats across = du[i] * (float)top->width;
        const Floats down = dv[i] * (float)top->height;
        squared[i] = clamped(across * across + down * down, floats(1e-12F), floats(1e12F));
    }
    const Ints wide = squared[0] > squared[1];
    return (Footprint){choose(wide, du[0], du[1]), choose(wide, dv[0], dv[1]), greater(squared[0], squared[1]),
                       lesser(squared[0], squared[1])};
}

// `wanted` marks the lanes whose result matters. The others must still hold their quad's coordinates.
TARGET static Colours sample(TexelTexture *texture, const CookSampler *sampler, Floats u, Floats v, Ints wanted) {
    Footprint footprint = find_footprint(&texture->mips[0].stored, u, v);
    Floats steps = floats(1);
    if (sampler->filter == COOK_FILTER_ANISOTROPIC) {
        // Several samples along the longer side, from the mip that suits the shorter.
        const Floats ratio = clamped(square_root(footprint.longer / greater(footprint.shorter, floats(1))), floats(1),
                                     floats(COOK_ANISOTROPY));
        footprint.longer /= ratio * ratio;
        steps = -floored(-ratio);
    }
    const Floats last_mip = floats((float)texture->mip_count - 1);
    Floats level = clamped(rough_log2(footprint.longer) * 0.5F, floats(0), last_mip);
    if (sampler->filter == COOK_FILTER_POINT || sampler->filter == COOK_FILTER_BILINEAR) {
        level = floored(level + 0.5F);
    }
    const Floats blend = level - to_floats(to_ints(level));
    Colours sum = {0};
    for (Floats step = floats(0); any(wanted & (step < steps)); step += 1) {
        const Floats along = (step + 0.5F) / steps - 0.5F;
        const Floats folded_u = fold(u + only(steps > 1, footprint.u * along), sampler->address_u);
        const Floats folded_v = fold(v + only(steps > 1, footprint.v * along), sampler->address_v);
        const Floats weight = only(step < steps, 1 / steps);
        add_mip(&sum, texture, sampler, to_ints(level), folded_u, folded_v, weight * (1 - blend));
        if (any(wanted & (blend > 0))) {
            add_mip(&sum, texture, sampler, to_ints(lesser(level + 1, last_mip)), folded_u, folded_v, weight * blend);
        }
    }
    return sum;
}
