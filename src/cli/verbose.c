#include "cli/verbose.h"

#include "level/progress.h"

#include <stdio.h>

void verbose_print(const Session *session, const CacheSummary *reuse, double seconds) {
    fflush(stdout);
    for (uint32_t i = 0; i < reuse->misses.count; i++) {
        const CacheMiss *miss = &reuse->misses.items[i];
        fprintf(stderr, "cook: redid %s: %s\n", text_printable(session->arena, miss->name), miss->reason);
    }
    if (session->settings.cache) {
        fprintf(stderr, "cook: %u reused, %u redone\n", reuse->hits, reuse->misses.count);
    }
    const StageTimes times = progress_times(session->settings.progress);
    for (uint32_t i = 0; i < times.count; i++) {
        fprintf(stderr, "cook: %9.1f ms  %s\n", times.items[i].seconds * 1000, times.items[i].name);
    }
    const uint32_t threads = jobs_thread_count(session->worker);
    fprintf(stderr, "cook: %9.1f ms  in all, on %u thread%s\n", seconds * 1000, threads, threads == 1 ? "" : "s");
}
