#include "base/lanes4.h"

#include "preview/tile_kernel.h"

void tile_draw_baseline(void *context, size_t index, Worker *worker) {
    draw_tile(context, index, worker->scratch);
}
