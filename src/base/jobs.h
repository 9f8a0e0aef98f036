// Parallel loops that may nest, on one set of threads.
#pragma once

#include "base/arena.h"

typedef struct Jobs Jobs;

// The thread that the code is running on.
typedef struct Worker {
    Jobs *jobs;
    Arena *scratch;  // rewound when the current job returns; other threads may read it, but not allocate from it
    uint32_t thread; // below jobs_thread_count
} Worker;

typedef void Job(void *context, size_t index, Worker *worker);

// Returns the calling thread's worker. 0 threads means one for each core; they start when first needed, and stop
// when `arena` is destroyed.
Worker *jobs_start(Arena *arena, uint32_t thread_count);

uint32_t jobs_thread_count(const Worker *worker);

// Runs job(context, index) for each index below `count`, starting them in order, and waits for them all.
// Handing out a job takes a lock, so give each at least some microseconds of work.
void jobs_run(Worker *worker, size_t count, Job *job, void *context);
