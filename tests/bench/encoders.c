// Times the block encoders on one core, beside stb_dxt at high quality: encoders IMAGE...
//
// To add another BC7 encoder, build with -DBC7_PEER='"its name"' and link a function bc7_peer that encodes a block.
#include "base/file.h"
#include "runtime/texture_codec.h"
#include "texture/decode.h"
#include "texture/encode.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#ifndef __clang_analyzer__
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_dxt.h>

enum {
    RUNS = 3,        // of each image; the quickest counts
    BEST_SCORE = 60, // in dB; an exact copy would otherwise make the mean infinite
};

typedef void BlockEncoder(uint8_t *block, const uint8_t *rgba);

typedef struct Contender {
    const char *name;
    CookFormat format;
    Cpu cpu;
    BlockEncoder *peer; // NULL for ours
} Contender;

typedef struct Score {
    double seconds, texels;
    double decibels[2]; // summed over opaque images, and over those with alpha
    uint32_t images[2];
} Score;

static void stb_bc1(uint8_t *block, const uint8_t *rgba) {
    stb_compress_dxt_block(block, rgba, 0, STB_DXT_HIGHQUAL);
}

static void stb_bc5(uint8_t *block, const uint8_t *rgba) {
    uint8_t pairs[32];
    for (size_t i = 0; i < 16; i++) {
        memcpy(pairs + 2 * i, rgba + 4 * i, 2);
    }
    stb_compress_bc5_block(block, pairs);
}

#ifdef BC7_PEER
BlockEncoder bc7_peer;
#endif

#define OURS(format)                                                                          \
    {"cook, baseline", format, CPU_BASELINE, NULL}, {"cook, AVX2", format, CPU_AVX2, NULL}, { \
        "cook, AVX-512", format, CPU_AVX512, NULL                                             \
    }

static const Contender CONTENDERS[] = {
    {"stb_dxt, high quality", COOK_FORMAT_BC1, CPU_BASELINE, stb_bc1},
    OURS(COOK_FORMAT_BC1),
    {"stb_dxt", COOK_FORMAT_BC5, CPU_BASELINE, stb_bc5},
    OURS(COOK_FORMAT_BC5),
#ifdef BC7_PEER
    {BC7_PEER, COOK_FORMAT_BC7, CPU_BASELINE, bc7_peer},
#endif
    OURS(COOK_FORMAT_BC7),
};

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void encode(uint8_t *blocks, const Contender *contender, Image image) {
    if (!contender->peer) {
        encode_blocks(blocks, contender->format, &image, 0, image_texel_count(image) / 16, contender->cpu);
        return;
    }
    const size_t block_size = cook_block_size(contender->format);
    for (uint32_t y = 0; y < image.height; y += 4) {
        for (uint32_t x = 0; x < image.width; x += 4, blocks += block_size) {
            uint8_t rgba[64];
            for (uint32_t row = 0; row < 4; row++) {
                memcpy(rgba + 16 * row, image_at(image, x, y + row), 16);
            }
            contender->peer(blocks, rgba);
        }
    }
}

static double psnr(Image a, Image b, size_t channels) {
    double error = 0;
    for (size_t i = 0; i < image_texel_count(a) * 4; i++) {
        error += i % 4 < channels ? (a.rgba[i] - b.rgba[i]) * (a.rgba[i] - b.rgba[i]) : 0;
    }
    return fmin(10 * log10(255.0 * 255 * (double)(image_texel_count(a) * channels) / fmax(error, 1e-9)), BEST_SCORE);
}

static void measure(Score *score, const Contender *contender, Image image, Worker *worker) {
    const bool has_alpha = !image_alpha_is(image, 255);
    if (contender->cpu > cpu_best() || (has_alpha && contender->format != COOK_FORMAT_BC7)) {
        return;
    }
    const CookTexture texture = {.width = image.width, .height = image.height, .format = contender->format};
    CookMip mip = cook_mip_shape(&texture, 0);
    uint8_t *blocks = arena_zeroed(worker->scratch, mip.size, 1);
    double quickest = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        const double start = thread_seconds();
        encode(blocks, contender, image);
        quickest = fmin(quickest, thread_seconds() - start);
    }
    mip.bytes = blocks;
    const size_t channels = contender->format == COOK_FORMAT_BC5 ? 2 : 3 + has_alpha;
    score->seconds += quickest;
    score->texels += (double)image_texel_count(image);
    score->decibels[has_alpha] += psnr(image, decode_mip(contender->format, &mip, worker->scratch), channels);
    score->images[has_alpha]++;
}

static bool load(Image *image, const char *path, Worker *worker) {
    Arena *arena = worker->scratch;
    Diagnostics diagnostics = {.arena = arena};
    Input input;
    ImageFile file;
    return input_open(&input, arena, path, (Place){0}, &diagnostics) && !image_open(&file, &input, arena) &&
           !image_is_too_large(&file) && !image_has_blocks(&file) &&
           !image_decode(image, &file, false, cpu_best(), worker) && image->width % 4 == 0 && image->height % 4 == 0;
}

static void print_score(const Contender *contender, const Score *score, const Score *stb) {
    const double speed = score->texels / score->seconds;
    printf("| %s | %s | %.0f | %.1fx |", cook_format_name(contender->format), contender->name, speed / 1e6,
           speed * stb->seconds / stb->texels);
    for (int kind = 0; kind < 2; kind++) {
        if (score->images[kind]) {
            printf(" %.2f (%u)", score->decibels[kind] / score->images[kind], score->images[kind]);
        }
        printf(" |");
    }
    printf("\n");
}

int main(int count, char **paths) {
    Arena *arena = arena_create(NULL);
    Worker *worker = jobs_start(arena, 1);
    Score scores[COUNT_OF(CONTENDERS)] = {0};
    for (int i = 1; i < count; i++) {
        const ArenaMark mark = arena_mark(worker->scratch);
        Image image;
        if (load(&image, paths[i], worker)) {
            for (size_t c = 0; c < COUNT_OF(CONTENDERS); c++) {
                measure(&scores[c], &CONTENDERS[c], image, worker);
            }
        } else {
            fprintf(stderr, "left out %s: it is unreadable, or its sides are not multiples of 4\n", paths[i]);
        }
        arena_rewind(worker->scratch, mark);
    }
    arena_destroy(arena);
    if (!scores[0].images[0]) {
        fprintf(stderr, "usage: encoders IMAGE..., at least one of them opaque\n");
        return 2;
    }
    printf("| Format | Encoder | Mpixel/s | Against the first | Mean PSNR in dB (images): opaque | With alpha |\n"
           "|---|---|---|---|---|---|\n");
    for (size_t c = 0; c < COUNT_OF(CONTENDERS); c++) {
        if (scores[c].texels > 0) {
            print_score(&CONTENDERS[c], &scores[c], &scores[0]);
        }
    }
    return 0;
}
