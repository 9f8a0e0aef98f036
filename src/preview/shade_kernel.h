// The pixel shader. src/d3d11/shaders.c says the same for a GPU.
#pragma once

#include "preview/sample_kernel.h"
#include "preview/surface.h"

// Where some pixels are on a triangle of the mesh.
typedef struct Spots {
    Floats s, t;
    Ints wanted;
} Spots;

typedef struct Vectors {
    Floats x, y, z;
} Vectors;

KERNEL Floats value_at(const Varying *varying, const Spots *spots) {
    return varying->base + spots->s * varying->along_s + spots->t * varying->along_t;
}

KERNEL Vectors vector_at(const Varying varying[3], const Spots *spots) {
    return (Vectors){value_at(&varying[0], spots), value_at(&varying[1], spots), value_at(&varying[2], spots)};
}

KERNEL Colours map_at(const SurfaceMap *map, const Spots *spots) {
    return sample(map->texture, map->sampler, value_at(&map->u, spots), value_at(&map->v, spots), spots->wanted);
}

KERNEL Floats dot_product(Vectors a, Vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KERNEL Vectors normalised(Vectors v) {
    const Floats scale = 1 / square_root(greater(dot_product(v, v), floats(1e-30F)));
    return (Vectors){v.x * scale, v.y * scale, v.z * scale};
}

KERNEL Floats saturated(Floats value) {
    return clamped(value, floats(0), floats(1));
}

// The colour and opacity before any light.
KERNEL Colours albedo_at(const Surface *surface, const Spots *spots) {
    const Vectors colour = vector_at(surface->colour, spots);
    Colours albedo = {colour.x, colour.y, colour.z, floats(surface->material->opacity)};
    if (surface->maps[COOK_MAP_DIFFUSE].texture) {
        const Colours texel = map_at(&surface->maps[COOK_MAP_DIFFUSE], spots);
        albedo = (Colours){albedo.r * texel.r, albedo.g * texel.g, albedo.b * texel.b, albedo.a * texel.a};
    }
    if (surface->maps[COOK_MAP_OPACITY].texture) {
        albedo.a *= map_at(&surface->maps[COOK_MAP_OPACITY], spots).a;
    }
    return albedo;
}

KERNEL Vectors normal_at(const Surface *surface, const Spots *spots) {
    Vectors normal = vector_at(surface->normal, spots);
    if (surface->maps[COOK_MAP_NORMAL].texture) {
        const Colours texel = map_at(&surface->maps[COOK_MAP_NORMAL], spots);
        const Floats x = texel.r * 2 - 1;
        const Floats y = texel.g * 2 - 1;
        const Floats z = square_root(greater(1 - x * x - y * y, floats(1e-6F)));
        const Vectors tangent = vector_at(surface->tangent, spots);
        const Vectors bitangent = vector_at(surface->bitangent, spots);
        normal =
            (Vectors){tangent.x * x + bitangent.x * y + normal.x * z, tangent.y * x + bitangent.y * y + normal.y * z,
                      tangent.z * x + bitangent.z * y + normal.z * z};
    }
    return normalised(normal);
}

KERNEL Colours lit(Colours albedo, const Surface *surface, const CookLighting *lighting, const Spots *spots) {
    const CookMaterial *material = surface->material;
    const Vectors normal = normal_at(surface, spots);
    const Vectors to_light = {floats(lighting->to_light.x), floats(lighting->to_light.y), floats(lighting->to_light.z)};
    const Floats facing = dot_product(normal, to_light);
    Floats light = lighting->ambient + lighting->diffuse * facing;
    light += (1 - light) * material->self_illumination;
    Colours colour = {albedo.r * light, albedo.g * light, albedo.b * light, albedo.a};
    if (surface->shininess > 0) {
        const Vectors to_eye = normalised(vector_at(surface->to_eye, spots));
        const Vectors halfway =
            normalised((Vectors){to_eye.x + to_light.x, to_eye.y + to_light.y, to_eye.z + to_light.z});
        Floats highlight = saturated(1 - (1 - dot_product(normal, halfway)) * (surface->shininess / 8));
        UNROLLED for (int i = 0; i < 3; i++) {
            highlight *= highlight;
        }
        highlight *= saturated(facing) * lighting->diffuse;
        colour.r += highlight * material->specular[0];
        colour.g += highlight * material->specular[1];
        colour.b += highlight * material->specular[2];
    }
    return (Colours){saturated(colour.r), saturated(colour.g), saturated(colour.b), saturated(colour.a)};
}
