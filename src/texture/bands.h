// Shares a pass over an image between threads, as bands of whole rows.
#pragma once

#include "base/jobs.h"
#include "source/image.h"

// Works on the rows from `start` up to `end`.
typedef void BandJob(void *context, uint32_t start, uint32_t end, Worker *worker);

// The bands depend on the image's size alone, and each starts at a multiple of 32 rows.
void bands_run(Image image, BandJob *job, void *context, Worker *worker);
