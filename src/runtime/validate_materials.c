#include "runtime/texture_codec.h"
#include "runtime/validate.h"

// It also holds each texture to what D3D11 accepts.
static const char *check_texture(const CookWorld *world, const CookTexture *texture) {
    if (!string_fits(world, texture->name) || !string_fits(world, texture->source)) {
        return "a texture's name";
    }
    if (texture->format > COOK_FORMAT_BC7 || texture->flags & ~(uint32_t)COOK_TEXTURE_SRGB ||
        (texture->format == COOK_FORMAT_BC5 && texture->flags & COOK_TEXTURE_SRGB)) {
        return "a texture's format";
    }
    if (!texture->width || texture->width > COOK_MAX_TEXTURE_SIZE || !texture->height ||
        texture->height > COOK_MAX_TEXTURE_SIZE ||
        (cook_block_size(texture->format) && (texture->width % 4 || texture->height % 4))) {
        return "a texture's size";
    }
    if (!texture->mip_count || texture->mip_count > cook_full_mip_count(texture->width, texture->height)) {
        return "a texture's mip count";
    }
    return NULL;
}

static const char *check_sampler(const CookSampler *sampler) {
    if (sampler->address_u > COOK_ADDRESS_MIRROR_ONCE || sampler->address_v > COOK_ADDRESS_MIRROR_ONCE) {
        return "a sampler's address mode";
    }
    if (sampler->filter > COOK_FILTER_BILINEAR) {
        return "a sampler's filter";
    }
    return ALL_FINITE(sampler->border) ? NULL : "a sampler's border colour";
}

static bool map_is_sound(const CookWorld *world, const CookMap *map) {
    if (!ALL_FINITE(map->transform)) {
        return false;
    }
    return map->texture == COOK_NONE ? index_or_none_fits(map->sampler, world->sampler_count)
                                     : map->texture < world->texture_count && map->sampler < world->sampler_count;
}

static const char *check_material(const CookWorld *world, const CookMaterial *material) {
    if (!string_fits(world, material->name)) {
        return "a material's name";
    }
    if (material->method > COOK_METHOD_BLENDED || material->two_sided > 1) {
        return "a material's method";
    }
    if (!ALL_FINITE(material->diffuse) || !isfinite(material->opacity) || !ALL_FINITE(material->specular) ||
        !isfinite(material->glossiness) || !isfinite(material->self_illumination)) {
        return "a material's colour";
    }
    for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
        if (!map_is_sound(world, &material->maps[slot])) {
            return "a material's map";
        }
    }
    return NULL;
}

const char *cook_validate_materials(const CookWorld *world) {
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < world->texture_count; i++) {
        fault = check_texture(world, &world->textures[i]);
    }
    for (uint32_t i = 0; !fault && i < world->sampler_count; i++) {
        fault = check_sampler(&world->samplers[i]);
    }
    for (uint32_t i = 0; !fault && i < world->material_count; i++) {
        fault = check_material(world, &world->materials[i]);
    }
    return fault;
}
