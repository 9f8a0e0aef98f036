// Makes an image of another size. Every result is the same for any number of threads.
#pragma once

#include "base/jobs.h"
#include "source/image.h"
#include "texture/srgb.h"

// What the texels mean, and so how to average them.
typedef enum TexelKind {
    TEXELS_OPAQUE,     // sRGB, averaged in linear light
    TEXELS_WEIGHTED,   // the same, with each colour counting for as much as its alpha
    TEXELS_UNWEIGHTED, // the same, with an alpha that is not opacity
    TEXELS_DATA,       // averaged as they are
} TexelKind;

typedef struct Filter {
    TexelKind kind;
    const SrgbTables *srgb;
    bool wraps[2]; // whether the left edge meets the right, and the top the bottom
} Filter;

// Fills the next mip, whose sides are half as long, rounded down, or 1. Each texel is the mean of what it covers.
void filter_halve(Image half, Image image, const Filter *filter, Worker *worker);

// Stretches `image` over the whole of `resized`, keeping it sharp.
void filter_resize(Image resized, Image image, const Filter *filter, Worker *worker);

// The row or column that stands for `at`, which may be past an edge.
static inline uint32_t filter_inside(int32_t at, uint32_t size, bool wraps) {
    if ((uint32_t)at < size) {
        return (uint32_t)at;
    }
    const int32_t end = (int32_t)size;
    return (uint32_t)(wraps ? (at % end + end) % end : at < 0 ? 0 : end - 1);
}
