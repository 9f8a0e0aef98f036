#define LANES 4
#define TARGET
#if defined(__SSE2__)
#define INTRINSIC(name) _mm_##name
#endif
#include "preview/tile_kernel.h"

void tile_draw_baseline(void *context, size_t index, Worker *worker) {
    draw_tile(context, index, worker->scratch);
}
