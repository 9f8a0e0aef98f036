#include "texture/bands.h"

#include "base/vector.h"

enum {
    LEAST_TEXELS = 1 << 16, // in a band, to be worth a thread's waking
    ROW_MULTIPLE = 32,
};

typedef struct Bands {
    BandJob *job;
    void *context;
    uint32_t rows, height;
} Bands;

static void run_band(void *context, size_t index, Worker *worker) {
    const Bands *bands = context;
    const uint32_t start = (uint32_t)index * bands->rows;
    bands->job(bands->context, start, min_u32(start + bands->rows, bands->height), worker);
}

void bands_run(Image image, BandJob *job, void *context, Worker *worker) {
    Bands bands = {job, context, max_u32(LEAST_TEXELS / ROW_MULTIPLE / image.width, 1) * ROW_MULTIPLE, image.height};
    jobs_run(worker, (image.height + bands.rows - 1) / bands.rows, run_band, &bands);
}
