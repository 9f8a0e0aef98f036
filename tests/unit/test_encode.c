#include "support.h"

#include "runtime/texture_codec.h"
#include "texture/decode.h"

// The AVX-512 width and the portable operations, on whatever processor runs the test.
#define LANES 16
#define TARGET
#define LANES_COMPACT 1
#include "texture/encode_kernels.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    SIDE = 256,
};

static const CookFormat FORMATS[] = {COOK_FORMAT_BC1, COOK_FORMAT_BC5, COOK_FORMAT_BC7};

static uint8_t clamped_byte(int value) {
    return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

// A gradient between two colours, or two such on either side of an edge, with noise. Values often clip at 0 and 255.
static void fill_block(Image image, uint32_t left, uint32_t top, bool opaque, uint64_t *random) {
    const int contrast = 1 << random_next(random) % 10;
    const int noise = 1 << random_next(random) % 6 * (random_next(random) % 8 ? 1 : 2) % 9;
    const int edge = (int)(random_next(random) % 12);
    for (int c = 0; c < 4; c++) {
        const int bases[2] = {(int)(random_next(random) % 320) - 32, (int)(random_next(random) % 256)};
        const int slope = (int)(random_next(random) % (unsigned)contrast) - contrast / 2;
        for (int i = 0; i < 16; i++) {
            const int value =
                bases[i % 4 + i / 4 > edge] + slope * i / 16 + (int)(random_next(random) % (unsigned)noise);
            image_at(image, left + i % 4, top + i / 4)[c] = c == 3 && opaque ? 255 : clamped_byte(value);
        }
    }
}

// Its top quarter is opaque; below, opaque blocks are mixed with others.
static Image varied_image(Fixture *fixture) {
    const Image image = image_create(SIDE, SIDE, fixture->arena);
    uint64_t random = 7;
    for (uint32_t y = 0; y < SIDE; y += 4) {
        for (uint32_t x = 0; x < SIDE; x += 4) {
            fill_block(image, x, y, y < SIDE / 4 || random_next(&random) % 3 == 0, &random);
        }
    }
    return image;
}

static CookMip encoded(Fixture *fixture, Image image, CookFormat format, Cpu cpu) {
    CookMip mip = cook_mip_shape(&(CookTexture){.width = image.width, .height = image.height, .format = format}, 0);
    uint8_t *blocks = arena_allocate(fixture->arena, mip.size, 1);
    encode_blocks(blocks, format, &image, 0, mip.size / cook_block_size(format), cpu);
    mip.bytes = blocks;
    return mip;
}

static Image round_trip(Fixture *fixture, Image image, CookFormat format) {
    const CookMip mip = encoded(fixture, image, format, cpu_best());
    return decode_mip(format, &mip, fixture->arena);
}

static void every_instruction_set_and_width_gives_the_same_bytes(void **state) {
    Fixture *fixture = *state;
    const Image image = varied_image(fixture);
    for (size_t f = 0; f < COUNT_OF(FORMATS); f++) {
        const size_t block_size = cook_block_size(FORMATS[f]);
        uint8_t *widest = arena_allocate(fixture->arena, SIDE * SIDE / 16, block_size);
        for (uint32_t block = 0; block < SIDE * SIDE / 16; block += LANES) {
            encode_lanes(widest + block * block_size, FORMATS[f],
                         image_at(image, block * 4 % SIDE, block * 4 / SIDE * 4), SIDE * 4);
        }
        for (Cpu cpu = CPU_BASELINE; cpu <= cpu_best(); cpu++) {
            const CookMip mip = encoded(fixture, image, FORMATS[f], cpu);
            assert_memory_equal(mip.bytes, widest, mip.size);
        }
    }
}

// Any compiler must reach these. A change to an encoder changes them: see that tests/bench/encoders.c approves.
static void the_bytes_are_pinned(void **state) {
    static const uint64_t HASHES[] = {0x798BC52D6E00A7A1U, 0xC87D50BD71EB0907U, 0x6CA88CC8D0E27D0AU};
    for (size_t f = 0; f < COUNT_OF(FORMATS); f++) {
        const CookMip mip = encoded(*state, varied_image(*state), FORMATS[f], cpu_best());
        assert_int_equal(XXH3_64bits(mip.bytes, mip.size), HASHES[f]);
    }
}

static void opaque_and_clear_texels_come_back_exactly(void **state) {
    const Image image = varied_image(*state);
    const Image bc7 = round_trip(*state, image, COOK_FORMAT_BC7);
    for (size_t i = 3; i < image_texel_count(image) * 4; i += 4) {
        if (image.rgba[i] == 0 || image.rgba[i] == 255) {
            assert_int_equal(bc7.rgba[i], image.rgba[i]);
        }
    }
    assert_true(image_alpha_is(round_trip(*state, image, COOK_FORMAT_BC1), 255));
}

static void bc7_uses_every_mode_that_it_knows(void **state) {
    const CookMip mip = encoded(*state, varied_image(*state), COOK_FORMAT_BC7, cpu_best());
    unsigned modes = 0;
    for (size_t i = 0; i < mip.size; i += 16) {
        modes |= mip.bytes[i] & (0U - mip.bytes[i]);
    }
    assert_int_equal(modes, 1 << 1 | 1 << 3 | 1 << 4 | 1 << 5 | 1 << 6 | 1 << 7);
}

static void a_flat_block_is_exact_or_as_near_as_the_format_allows(void **state) {
    Fixture *fixture = *state;
    const Image image = image_create(4 * 256, 4, fixture->arena);
    for (size_t i = 0; i < image_texel_count(image); i++) {
        const size_t value = i / 4 % 256;
        memcpy(image.rgba + 4 * i,
               (uint8_t[]){(uint8_t)value, (uint8_t)(value * 7), (uint8_t)~value, (uint8_t)(value * 3)}, 4);
    }
    const Image bc1 = round_trip(fixture, image, COOK_FORMAT_BC1);
    const Image bc5 = round_trip(fixture, image, COOK_FORMAT_BC5);
    assert_memory_equal(round_trip(fixture, image, COOK_FORMAT_BC7).rgba, image.rgba, image_texel_count(image) * 4);
    for (size_t i = 0; i < image_texel_count(image) * 4; i++) {
        assert_true(i % 4 == 3 || abs(bc1.rgba[i] - image.rgba[i]) <= 2);
        assert_true(i % 4 >= 2 || bc5.rgba[i] == image.rgba[i]);
    }
}

// The sum of squares of one block's differences from another image's, or from its own mean.
static double block_error(Image image, const Image *other, uint32_t left, uint32_t top, int channels) {
    double error = 0;
    for (int c = 0; c < channels; c++) {
        double sum = 0;
        for (uint32_t i = 0; i < 16; i++) {
            const int value = image_at(image, left + i % 4, top + i / 4)[c] -
                              (other ? image_at(*other, left + i % 4, top + i / 4)[c] : 0);
            sum += value;
            error += value * value;
        }
        error -= other ? 0 : sum * sum / 16;
    }
    return error;
}

// An overflow in the 16-bit arithmetic would spoil single blocks, which a mean would hide.
static void no_block_loses_most_of_its_detail(void **state) {
    static const struct {
        int channels;
        double share, rounding;
    } LIMITS[] = {{3, 0.7, 400}, {2, 0.05, 16}, {4, 0.6, 40}};
    const Image image = varied_image(*state);
    for (size_t f = 0; f < COUNT_OF(FORMATS); f++) {
        const Image decoded = round_trip(*state, image, FORMATS[f]);
        for (uint32_t block = 0; block < SIDE * SIDE / 16; block++) {
            const uint32_t x = block * 4 % SIDE;
            const uint32_t y = block * 4 / SIDE * 4;
            const double limit =
                block_error(image, NULL, x, y, LIMITS[f].channels) * LIMITS[f].share + LIMITS[f].rounding;
            assert_in_range((uint64_t)block_error(image, &decoded, x, y, LIMITS[f].channels), 0, (uint64_t)limit);
        }
    }
}

static void several_images_encode_as_each_does_alone(void **state) {
    Fixture *fixture = *state;
    uint8_t *texels = varied_image(fixture).rgba;
    const Image images[] = {{252, 259, texels}, {37, 5, texels + 400}, {6, 30, texels + 800}, {1, 1, texels}};
    uint8_t *blocks = arena_allocate(fixture->arena, 2 * SIDE, SIDE);
    const size_t count = 63 * 65 + 10 * 2 + 2 * 8 + 1;
    const size_t cut = 1003;
    encode_blocks(blocks + 16 * cut, COOK_FORMAT_BC7, images, cut, count - cut, cpu_best());
    encode_blocks(blocks, COOK_FORMAT_BC7, images, 0, cut, cpu_best());
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        const CookMip alone = encoded(fixture, images[i], COOK_FORMAT_BC7, CPU_BASELINE);
        assert_memory_equal(blocks, alone.bytes, alone.size);
        blocks += alone.size;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_instruction_set_and_width_gives_the_same_bytes),
        FIXTURE_TEST(the_bytes_are_pinned),
        FIXTURE_TEST(opaque_and_clear_texels_come_back_exactly),
        FIXTURE_TEST(bc7_uses_every_mode_that_it_knows),
        FIXTURE_TEST(a_flat_block_is_exact_or_as_near_as_the_format_allows),
        FIXTURE_TEST(no_block_loses_most_of_its_detail),
        FIXTURE_TEST(several_images_encode_as_each_does_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
