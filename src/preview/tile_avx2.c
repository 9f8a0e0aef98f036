#include "base/cpu.h"

#if CPU_HAS_X86_PATHS
#define LANES 8
#define TARGET TARGET_AVX2
#define INTRINSIC(name) _mm256_##name
#include "preview/tile_kernel.h"

TARGET void tile_draw_avx2(void *context, size_t index, Worker *worker) {
    draw_tile(context, index, worker->scratch);
}
#endif
