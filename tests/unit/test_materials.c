#include "support.h"

#include "runtime/validate.h"
#include "texture/srgb.h"

#include <string.h>

typedef struct Records {
    CookTexture texture;
    CookSampler sampler;
    CookMaterial material;
} Records;

static const Records SOUND = {
    .texture = {.width = 16384, .height = 12, .mip_count = 15, .format = COOK_FORMAT_BC5},
    .sampler = {COOK_ADDRESS_MIRROR_ONCE, COOK_ADDRESS_BORDER, COOK_FILTER_BILINEAR, {0}},
    .material = {.method = COOK_METHOD_BLENDED,
                 .maps = {[COOK_MAP_OPACITY] = {.texture = COOK_NONE, .sampler = COOK_NONE}}},
};

static const char *fault_of(const Records *records) {
    return cook_validate_materials(&(CookWorld){.strings = "",
                                                .string_bytes = 1,
                                                .textures = &records->texture,
                                                .texture_count = 1,
                                                .samplers = &records->sampler,
                                                .sampler_count = 1,
                                                .materials = &records->material,
                                                .material_count = 1});
}

static void each_field_is_validated(void **state) {
    (void)state;
    enum {
        NOT_A_NUMBER = 0x7FC00000
    };
#define AT(field) offsetof(Records, field)
    static const struct {
        size_t offset;
        uint32_t value;
        const char *fault;
    } CASES[] = {
        {AT(texture.name), 1, "a texture's name"},
        {AT(texture.source), 1, "a texture's name"},
        {AT(texture.width), 16388, "a texture's size"},
        {AT(texture.height), 0, "a texture's size"},
        {AT(texture.height), 10, "a texture's size"},
        {AT(texture.mip_count), 0, "a texture's mip count"},
        {AT(texture.width), 8192, "a texture's mip count"},
        {AT(texture.format), 6, "a texture's format"},
        {AT(texture.flags), COOK_TEXTURE_SRGB, "a texture's format"},
        {AT(texture.flags), 2, "a texture's format"},
        {AT(sampler.address_u), 5, "a sampler's address mode"},
        {AT(sampler.address_v), 5, "a sampler's address mode"},
        {AT(sampler.filter), 4, "a sampler's filter"},
        {AT(sampler.border[3]), NOT_A_NUMBER, "a sampler's border colour"},
        {AT(material.name), 1, "a material's name"},
        {AT(material.method), 3, "a material's method"},
        {AT(material.opacity), NOT_A_NUMBER, "a material's colour"},
        {AT(material.maps[2].texture), 1, "a material's map"},
        {AT(material.maps[0].sampler), COOK_NONE, "a material's map"},
        {AT(material.maps[1].transform[1][2]), NOT_A_NUMBER, "a material's map"},
    };
    assert_null(fault_of(&SOUND));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Records records = SOUND;
        memcpy((char *)&records + CASES[i].offset, &CASES[i].value, sizeof(uint32_t));
        assert_non_null(fault_of(&records));
        assert_string_equal(fault_of(&records), CASES[i].fault);
    }
}

static void the_srgb_curve_agrees_with_libm_and_its_tables_lose_no_code(void **state) {
    (void)state;
    SrgbTables tables;
    srgb_tables_fill(&tables);
    for (int code = 0; code < 256; code++) {
        const float encoded = (float)code / 255;
        const double wanted = code <= 10 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
        assert_true(fabs(srgb_to_linear(encoded) - wanted) <= wanted * 1e-7);
        assert_int_equal(tables.from_linear[tables.to_linear[code]], code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_is_validated),
        cmocka_unit_test(the_srgb_curve_agrees_with_libm_and_its_tables_lose_no_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
