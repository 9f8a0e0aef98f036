#include "texture/mips.h"

#include "runtime/texture_codec.h"
#include "texture/alpha.h"
#include "texture/normals.h"

// Halving is several times quicker than the general filter, so it goes as far as it can.
static Image resized(Image image, uint32_t width, uint32_t height, const Filter *filter, Worker *worker) {
    while (image.width != width || image.height != height) {
        const bool halves =
            image.width % 2 == 0 && image.height % 2 == 0 && image.width / 2 >= width && image.height / 2 >= height;
        const Image next =
            image_create(halves ? image.width / 2 : width, halves ? image.height / 2 : height, worker->scratch);
        (halves ? filter_halve : filter_resize)(next, image, filter, worker);
        image = next;
    }
    return image;
}

void mips_build(Image *mips, const CookTexture *record, Image image, const MipPlan *plan, Worker *worker) {
    mips[0] = resized(image, record->width, record->height, &plan->filter, worker);
    for (uint32_t level = 1; level < record->mip_count; level++) {
        const CookMip shape = cook_mip_shape(record, level);
        mips[level] = image_create(shape.width, shape.height, worker->scratch);
        filter_halve(mips[level], mips[level - 1], &plan->filter, worker);
    }
    // Each level is a true mean until here, so no level's adjustment leaks into the next.
    for (uint32_t level = record->mip_count; level-- > 0;) {
        if (plan->filter.kind == TEXELS_WEIGHTED && level + 1 < record->mip_count) {
            alpha_bleed(mips[level], mips[level + 1], worker);
        }
        if (plan->cut_out && mips[level].rgba != image.rgba) {
            alpha_keep_coverage(mips[level], plan->coverage);
        }
        if (plan->normals) {
            normals_renormalise(mips[level], worker);
        }
    }
}
