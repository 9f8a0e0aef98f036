#include "mesh/uv_transform.h"

#include "base/angle.h"

#include <float.h>

typedef struct Affine {
    double rows[2][3];
} Affine;

static const UvTransform identity = {{{1, 0, 0}, {0, 1, 0}}};

static const AseMap *first_map(const AseMaterial *material) {
    for (int slot = 0; slot < COOK_MAP_COUNT; slot++) {
        if (material->maps[slot].bitmap) {
            return &material->maps[slot];
        }
    }
    return NULL;
}

// From the file's UVs to the image, whose V points down. 3ds Max turns and tiles about the middle of the image.
static Affine placement(const AseMap *map) {
    const SineCosine turn = sine_cosine_of_radians(map->angle);
    const double pivot[2] = {0.5 + map->offset[0], 0.5 + map->offset[1]};
    Affine result = {{{map->tiling[0] * turn.cosine, -map->tiling[0] * turn.sine},
                      {-map->tiling[1] * turn.sine, -map->tiling[1] * turn.cosine}}};
    for (int row = 0; row < 2; row++) {
        result.rows[row][2] = 0.5 - result.rows[row][0] * pivot[0] - result.rows[row][1] * pivot[1];
    }
    return result;
}

static bool placed_alike(const AseMap *a, const AseMap *b) {
    return a->angle == b->angle && a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] &&
           a->tiling[0] == b->tiling[0] && a->tiling[1] == b->tiling[1];
}

// Finite, and never -0, so that equal transforms have equal bytes.
static UvTransform rounded(const Affine *affine) {
    UvTransform result;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 3; column++) {
            result.rows[row][column] = (float)fmin(fmax(affine->rows[row][column], -FLT_MAX), FLT_MAX) + 0.0F;
        }
    }
    return result;
}

UvTransform uv_transform_baked(const AseMaterial *material) {
    const AseMap *map = first_map(material);
    if (!map) {
        return (UvTransform){{{1, 0, 0}, {0, -1, 1}}};
    }
    const Affine baked = placement(map);
    return rounded(&baked);
}

UvTransform uv_transform_of_map(const AseMaterial *material, CookMapSlot slot) {
    const AseMap *first = first_map(material);
    const AseMap *map = &material->maps[slot];
    if (!first || !map->bitmap || placed_alike(first, map)) {
        return identity;
    }
    const Affine baked = placement(first);
    const double *u = baked.rows[0];
    const double *v = baked.rows[1];
    const double determinant = u[0] * v[1] - u[1] * v[0];
    if (determinant == 0) {
        return identity; // a tiling of zero has flattened the vertices' UVs, and nothing can undo that
    }

    const Affine wanted = placement(map);
    Affine result;
    for (int row = 0; row < 2; row++) {
        const double *w = wanted.rows[row];
        double *out = result.rows[row];
        out[0] = (w[0] * v[1] - w[1] * v[0]) / determinant;
        out[1] = (w[1] * u[0] - w[0] * u[1]) / determinant;
        out[2] = w[2] - out[0] * u[2] - out[1] * v[2];
    }
    return rounded(&result);
}
