// Materials, with their samplers and their images as PNG.
#include "export/exporter.h"

#include "base/names.h"
#include "texture/decode.h"
#include "texture/png.h"

#include <string.h>

// What one glTF image is made from. It is hashed as bytes, and has no padding.
typedef struct Recipe {
    uint32_t texture;   // COOK_NONE for plain white
    uint32_t is_normal; // 1 for a normal map
    CookMap opacity;    // glTF has no slot for it, so it is multiplied into the alpha
} Recipe;

typedef struct Images {
    Exporter *exporter;
    LIST(Recipe) recipes;
    Names recipe_indices, texture_indices;
    Bytes *pngs;
    CookError *errors; // for each recipe
} Images;

// It has no texels when the chunk cannot be read.
static Image decoded(const Exporter *exporter, uint32_t texture, Arena *arena, CookError *error) {
    const CookAllocator allocator = export_allocator(arena);
    const CookTextureData *data = cook_read_texture(exporter->level, texture, &allocator, error);
    return data ? decode_mip(exporter->world->textures[texture].format, &data->mips[0], arena) : (Image){0};
}

// The texel under a coordinate. A border is taken as the edge.
static uint32_t texel_at(float coordinate, uint32_t size, CookAddress address) {
    if (address == COOK_ADDRESS_WRAP) {
        coordinate -= floorf(coordinate);
    } else if (address == COOK_ADDRESS_MIRROR) {
        coordinate = fabsf(coordinate - 2 * floorf(coordinate / 2 + 0.5F));
    } else if (address == COOK_ADDRESS_MIRROR_ONCE) {
        coordinate = fabsf(coordinate);
    }
    return (uint32_t)clamp_float(coordinate * (float)size, 0, (float)(size - 1));
}

// As large as the larger of the two, so that neither loses detail.
static Image with_opacity(const Exporter *exporter, Image colour, Image opacity, const CookMap *map, Arena *arena) {
    const CookSampler *sampler = &exporter->world->samplers[map->sampler];
    Image image = {max_u32(colour.width, opacity.width), max_u32(colour.height, opacity.height), NULL};
    image.rgba = arena_allocate(arena, (size_t)image.width * image.height, 4);
    uint8_t *out = image.rgba;
    for (size_t y = 0; y < image.height; y++) {
        const uint8_t *row = colour.rgba + 4 * (y * colour.height / image.height) * colour.width;
        for (uint32_t x = 0; x < image.width; x++, out += 4) {
            float uv[2];
            map_uv(map, ((float)x + 0.5F) / (float)image.width, ((float)y + 0.5F) / (float)image.height, uv);
            const size_t texel = (size_t)texel_at(uv[1], opacity.height, sampler->address_v) * opacity.width +
                                 texel_at(uv[0], opacity.width, sampler->address_u);
            memcpy(out, row + 4 * (size_t)(x * colour.width / image.width), 4);
            out[3] = (uint8_t)((out[3] * opacity.rgba[4 * texel + 3] + 127) / 255);
        }
    }
    return image;
}

static void make_png(void *context, size_t index, Worker *worker) {
    const Images *images = context;
    const Recipe *recipe = &images->recipes.items[index];
    const Exporter *exporter = images->exporter;
    CookError *error = &images->errors[index];
    const bool has_opacity = recipe->opacity.texture != COOK_NONE;
    const Image white = {1, 1, (uint8_t[]){255, 255, 255, 255}};
    Image image = recipe->texture != COOK_NONE ? decoded(exporter, recipe->texture, worker->scratch, error) : white;
    const Image opacity = has_opacity ? decoded(exporter, recipe->opacity.texture, worker->scratch, error) : white;
    if (!image.rgba || !opacity.rgba) {
        return;
    }
    if (recipe->is_normal) {
        decode_complete_normals(image, true);
    }
    if (has_opacity) {
        image = with_opacity(exporter, image, opacity, &recipe->opacity, worker->scratch);
    }
    const Bytes png = png_encode(image, worker->scratch);
    images->pngs[index] = (Bytes){arena_copy(exporter->arena, png.data, png.size, 1), png.size};
}

static bool add_images(Images *images) {
    Exporter *exporter = images->exporter;
    const CookWorld *world = exporter->world;
    images->pngs = ARENA_ARRAY(exporter->arena, Bytes, images->recipes.count);
    images->errors = ARENA_ZEROED(exporter->arena, CookError, images->recipes.count);
    jobs_run(exporter->worker, images->recipes.count, make_png, images);
    for (uint32_t i = 0; i < images->recipes.count; i++) {
        if (images->errors[i].status != COOK_OK) {
            *exporter->error = images->errors[i];
            return false;
        }
        const Recipe *recipe = &images->recipes.items[i];
        const uint32_t namesake = recipe->texture != COOK_NONE ? recipe->texture : recipe->opacity.texture;
        cJSON *image = cJSON_CreateObject();
        json_add(image, "name", json_text(cook_string(world, world->textures[namesake].name)));
        json_add(image, "mimeType", json_text("image/png"));
        json_add(image, "bufferView", json_integer(glb_add_view(&exporter->glb, GLB_OTHER, images->pngs[i], 0)));
        glb_add(&exporter->glb, GLB_IMAGES, image);
    }
    return true;
}

// In OpenGL's numbers, with the nearest thing for what glTF lacks.
static cJSON *sampler_of(const CookSampler *sampler) {
    enum {
        NEAREST = 9728,
        LINEAR = 9729,
        NEAREST_MIPMAP_NEAREST = 9984,
        LINEAR_MIPMAP_NEAREST = 9985,
        LINEAR_MIPMAP_LINEAR = 9987,
        REPEAT = 10497,
        CLAMP_TO_EDGE = 33071,
        MIRRORED_REPEAT = 33648,
    };
    static const int wraps[] = {[COOK_ADDRESS_WRAP] = REPEAT,
                                [COOK_ADDRESS_MIRROR] = MIRRORED_REPEAT,
                                [COOK_ADDRESS_CLAMP] = CLAMP_TO_EDGE,
                                [COOK_ADDRESS_BORDER] = CLAMP_TO_EDGE,
                                [COOK_ADDRESS_MIRROR_ONCE] = MIRRORED_REPEAT};
    static const int shrinking[] = {[COOK_FILTER_LINEAR] = LINEAR_MIPMAP_LINEAR,
                                    [COOK_FILTER_POINT] = NEAREST_MIPMAP_NEAREST,
                                    [COOK_FILTER_ANISOTROPIC] = LINEAR_MIPMAP_LINEAR,
                                    [COOK_FILTER_BILINEAR] = LINEAR_MIPMAP_NEAREST};
    cJSON *object = cJSON_CreateObject();
    json_add(object, "magFilter", json_integer(sampler->filter == COOK_FILTER_POINT ? NEAREST : LINEAR));
    json_add(object, "minFilter", json_integer(shrinking[sampler->filter]));
    json_add(object, "wrapS", json_integer(wraps[sampler->address_u]));
    json_add(object, "wrapT", json_integer(wraps[sampler->address_v]));
    return object;
}

// A reference to the glTF texture of this image and sampler.
static cJSON *texture_of(Images *images, Recipe recipe, uint32_t sampler) {
    Glb *glb = &images->exporter->glb;
    const Bytes recipe_key = {(const uint8_t *)&recipe, sizeof recipe};
    const uint32_t image = names_intern_bytes(glb->arena, &images->recipe_indices, recipe_key, images->recipes.count);
    if (image == images->recipes.count) {
        LIST_PUSH(glb->arena, &images->recipes, recipe);
    }
    const uint32_t pair[] = {image, sampler};
    const Bytes pair_key = {(const uint8_t *)pair, sizeof pair};
    const uint32_t index =
        names_intern_bytes(glb->arena, &images->texture_indices, pair_key, glb->counts[GLB_TEXTURES]);
    if (index == glb->counts[GLB_TEXTURES]) {
        cJSON *texture = cJSON_CreateObject();
        json_add(texture, "source", json_integer(image));
        json_add(texture, "sampler", json_integer(sampler));
        glb_add(glb, GLB_TEXTURES, texture);
    }
    cJSON *reference = cJSON_CreateObject();
    json_add(reference, "index", json_integer(index));
    return reference;
}

// NULL when the material has neither a diffuse nor an opacity map.
static cJSON *colour_texture_of(Images *images, const CookMaterial *material) {
    const CookMap *diffuse = &material->maps[COOK_MAP_DIFFUSE];
    const CookMap *opacity = &material->maps[COOK_MAP_OPACITY];
    Recipe recipe = {.texture = diffuse->texture, .opacity.texture = COOK_NONE};
    if (opacity->texture != COOK_NONE && material->method != COOK_METHOD_OPAQUE) {
        recipe.opacity = *opacity;
    } else if (diffuse->texture == COOK_NONE) {
        return NULL;
    }
    return texture_of(images, recipe, diffuse->texture != COOK_NONE ? diffuse->sampler : opacity->sampler);
}

cJSON *export_colour(const float rgb[3], float share) {
    cJSON *colour = cJSON_CreateArray();
    for (int i = 0; i < 3; i++) {
        json_add(colour, NULL, json_float(clamp_float(rgb[i] * share, 0, 1)));
    }
    return colour;
}

static cJSON *material_of(Images *images, const CookMaterial *material) {
    static const char *const alpha_modes[] = {
        [COOK_METHOD_OPAQUE] = "OPAQUE", [COOK_METHOD_CUT_OUT] = "MASK", [COOK_METHOD_BLENDED] = "BLEND"};
    cJSON *object = cJSON_CreateObject();
    json_add(object, "name", json_text(cook_string(images->exporter->world, material->name)));
    json_add(object, "alphaMode", json_text(alpha_modes[material->method]));
    json_add(object, "doubleSided", cJSON_CreateBool(material->two_sided != 0));

    const bool unlit = material->self_illumination >= 1;
    const float glow = unlit ? 0 : material->self_illumination;
    const bool shines = material->specular[0] + material->specular[1] + material->specular[2] > 0;
    cJSON *surface = glb_object(object, "pbrMetallicRoughness");
    cJSON *base = json_add(surface, "baseColorFactor", export_colour(material->diffuse, 1 - glow));
    json_add(base, NULL, json_float(clamp_float(material->opacity, 0, 1)));
    json_add(surface, "metallicFactor", json_integer(0));
    json_add(surface, "roughnessFactor", json_float(shines ? clamp_float(1 - material->glossiness, 0, 1) : 1));
    cJSON *colours = colour_texture_of(images, material);
    if (colours) {
        json_add(surface, "baseColorTexture", colours);
    }
    if (unlit) {
        glb_extension(&images->exporter->glb, object, "KHR_materials_unlit");
    } else if (glow > 0) {
        json_add(object, "emissiveFactor", export_colour(material->diffuse, glow));
        if (colours) {
            json_add(object, "emissiveTexture", cJSON_Duplicate(colours, true));
        }
    }

    const CookMap *normal = &material->maps[COOK_MAP_NORMAL];
    if (normal->texture != COOK_NONE) {
        const Recipe recipe = {normal->texture, 1, {.texture = COOK_NONE}};
        cJSON *reference = json_add(object, "normalTexture", texture_of(images, recipe, normal->sampler));
        json_add(reference, "texCoord", json_integer(map_is_moved(normal)));
    }
    return object;
}

bool export_materials(Exporter *exporter) {
    const CookWorld *world = exporter->world;
    Images images = {.exporter = exporter};
    for (uint32_t i = 0; i < world->sampler_count; i++) {
        glb_add(&exporter->glb, GLB_SAMPLERS, sampler_of(&world->samplers[i]));
    }
    for (uint32_t i = 0; i < world->material_count; i++) {
        glb_add(&exporter->glb, GLB_MATERIALS, material_of(&images, &world->materials[i]));
    }
    return add_images(&images);
}
