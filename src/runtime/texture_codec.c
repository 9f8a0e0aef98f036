#include "runtime/texture_codec.h"

#include "base/vector.h"

#include <string.h>

const char *cook_format_name(uint32_t format) {
    static const char *const NAMES[] = {"rgba8", "bc1", "bc2", "bc3", "bc5", "bc7"};
    return format <= COOK_FORMAT_BC7 ? NAMES[format] : "unknown";
}

uint32_t cook_block_size(uint32_t format) {
    return format == COOK_FORMAT_RGBA8 ? 0 : format == COOK_FORMAT_BC1 ? 8 : 16;
}

uint32_t cook_full_mip_count(uint32_t width, uint32_t height) {
    uint32_t count = 1;
    for (uint32_t side = max_u32(width, height); side > 1; side /= 2) {
        count++;
    }
    return count;
}

CookMip cook_mip_shape(const CookTexture *texture, uint32_t level) {
    CookMip mip = {.width = max_u32(texture->width >> level, 1), .height = max_u32(texture->height >> level, 1)};
    const uint32_t block_size = cook_block_size(texture->format);
    mip.row_pitch = block_size ? (mip.width + 3) / 4 * block_size : mip.width * 4;
    mip.size = mip.row_pitch * (block_size ? (mip.height + 3) / 4 : mip.height);
    return mip;
}

uint64_t cook_texture_size(const CookTexture *texture) {
    uint64_t size = 0;
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        size += cook_mip_shape(texture, level).size;
    }
    return size;
}

// BC1's endpoints compress far better away from its indices.
void cook_encode_texture(const CookTexture *texture, const uint8_t *restrict mips, size_t offset, size_t size,
                         uint8_t *restrict payload) {
    if (texture->format != COOK_FORMAT_BC1) {
        memcpy(payload + offset, mips, size);
        return;
    }
    const size_t half = (size_t)cook_texture_size(texture) / 2;
    for (size_t block = 0; block < size / 8; block++) {
        memcpy(payload + offset / 2 + 4 * block, mips + 8 * block, 4);
        memcpy(payload + half + offset / 2 + 4 * block, mips + 8 * block + 4, 4);
    }
}

static void restore_mips(const CookTexture *texture, const uint8_t *restrict payload, uint8_t *restrict mips) {
    const size_t size = (size_t)cook_texture_size(texture);
    if (texture->format != COOK_FORMAT_BC1) {
        memcpy(mips, payload, size);
        return;
    }
    for (size_t block = 0; block < size / 8; block++) {
        memcpy(mips + 8 * block, payload + 4 * block, 4);
        memcpy(mips + 8 * block + 4, payload + size / 2 + 4 * block, 4);
    }
}

void cook_decode_texture(const CookTexture *texture, const uint8_t *payload, void *memory, CookTextureData *data) {
    restore_mips(texture, payload, memory);
    memset(data, 0, sizeof *data);
    const uint8_t *bytes = memory;
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        data->mips[level] = cook_mip_shape(texture, level);
        data->mips[level].bytes = bytes;
        bytes += data->mips[level].size;
    }
}
