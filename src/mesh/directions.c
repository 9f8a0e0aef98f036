#include "mesh/directions.h"

#include "base/cpu_variant.h"

#define BLOCK_VECTORS 128

// In three short loops, since the processor cannot overlap the rounds of one long one, and waits for each square root.
static void pack_turned(CookDirection *restrict packed, const CookVec3 *vectors, uint32_t count, CookMatrix turn,
                        uint32_t *missing) {
    uint32_t found = 0;
    for (uint32_t first = 0; first < count; first += BLOCK_VECTORS) {
        const size_t size = min_u32(count - first, BLOCK_VECTORS);
        float x[BLOCK_VECTORS];
        float y[BLOCK_VECTORS];
        float z[BLOCK_VECTORS];
        float scales[BLOCK_VECTORS];
        for (size_t i = 0; i < size; i++) {
            const CookVec3 turned = matrix_vector(&turn, vectors[first + i]);
            x[i] = turned.x;
            y[i] = turned.y;
            z[i] = turned.z;
            scales[i] = vec3_dot(turned, turned);
        }
        for (size_t i = 0; i < size; i++) {
            scales[i] = direction_scale(scales[i]);
        }
        for (size_t i = 0; i < size; i++) {
            packed[first + i] = direction_pack_unit(direction_scaled((CookVec3){x[i], y[i], z[i]}, scales[i]));
            found += scales[i] == 0;
        }
    }
    *missing = found;
}
CPU_BUILD_VARIANT(pack_turned,
                  (CookDirection *restrict packed, const CookVec3 *vectors, uint32_t count, CookMatrix turn,
                   uint32_t *missing),
                  (packed, vectors, count, turn, missing))

uint32_t directions_pack(CookDirection *packed, const CookVec3 *vectors, uint32_t count, const CookMatrix *turn,
                         Cpu cpu) {
    uint32_t missing;
    CPU_VARIANT(pack_turned, cpu)(packed, vectors, count, *turn, &missing);
    return missing;
}
