#include "base/jobs.h"

#include "base/cpu.h"
#include "base/guard.h"
#include "base/process.h"

#include <pthread.h>

enum {
    THREAD_STACK = 4 << 20,
};

// One call of jobs_run. It lives on its caller's stack.
typedef struct Loop {
    struct Loop *newer;
    Job *job;
    void *context;
    size_t count, started, running;
    bool out_of_memory;
} Loop;

struct Jobs {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Loop *oldest;
    bool threads_started, stopping;
    uint32_t thread_count, other_threads;
    Worker *workers; // the first is the caller's
    pthread_t *threads;
};

typedef struct Call {
    const Loop *loop;
    size_t index;
    Worker *worker;
} Call;

static void call_job(void *context) {
    const Call *call = context;
    const ArenaMark mark = arena_mark(call->worker->scratch);
    call->loop->job(call->loop->context, call->index, call->worker);
    arena_rewind(call->worker->scratch, mark);
}

// Runs one job of the oldest loop from `loop` on that has any left. Outer loops come first since their jobs are the
// largest and share least. Holds the lock on entry and on return.
static bool run_one(Worker *worker, Loop *loop) {
    Jobs *jobs = worker->jobs;
    while (loop && loop->started == loop->count) {
        loop = loop->newer;
    }
    if (!loop) {
        return false;
    }
    Call call = {loop, loop->started++, worker};
    loop->running++;
    pthread_mutex_unlock(&jobs->lock);
    const ArenaMark mark = arena_mark(worker->scratch);
    const bool finished = guard_run(call_job, &call);
    if (!finished) {
        arena_rewind(worker->scratch, mark);
    }
    pthread_mutex_lock(&jobs->lock);
    if (!finished) {
        loop->out_of_memory = true;
        loop->started = loop->count;
    }
    if (--loop->running == 0 && loop->started == loop->count) {
        pthread_cond_broadcast(&jobs->changed);
    }
    return true;
}

static void *serve(void *context) {
    Worker *worker = context;
    Jobs *jobs = worker->jobs;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->stopping) {
        if (!run_one(worker, jobs->oldest)) {
            pthread_cond_wait(&jobs->changed, &jobs->lock);
        }
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

// A thread that the system refuses only makes the cook slower.
static void start_threads(Jobs *jobs) {
    jobs->threads_started = true;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    while (jobs->other_threads + 1 < jobs->thread_count &&
           process_start_thread(&jobs->threads[jobs->other_threads], &attributes, serve,
                                &jobs->workers[jobs->other_threads + 1])) {
        jobs->other_threads++;
    }
    pthread_attr_destroy(&attributes);
}

static void stop_threads(void *resource) {
    Jobs *jobs = resource;
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    for (uint32_t i = 0; i < jobs->other_threads; i++) {
        pthread_join(jobs->threads[i], NULL);
    }
    pthread_cond_destroy(&jobs->changed);
    pthread_mutex_destroy(&jobs->lock);
}

Worker *jobs_start(Arena *arena, uint32_t thread_count) {
    Jobs *jobs = ARENA_ZEROED(arena, Jobs, 1);
    jobs->thread_count = thread_count ? thread_count : cpu_core_count();
    jobs->workers = ARENA_ARRAY(arena, Worker, jobs->thread_count);
    jobs->threads = ARENA_ARRAY(arena, pthread_t, jobs->thread_count);
    for (uint32_t i = 0; i < jobs->thread_count; i++) {
        jobs->workers[i] = (Worker){jobs, arena_create(arena), i};
    }
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->changed, NULL);
    arena_defer(arena, stop_threads, jobs);
    return jobs->workers;
}

uint32_t jobs_thread_count(const Worker *worker) {
    return worker->jobs->thread_count;
}

static Loop **link_to(Jobs *jobs, const Loop *loop) {
    Loop **link = &jobs->oldest;
    while (*link != loop) {
        link = &(*link)->newer;
    }
    return link;
}

void jobs_run(Worker *worker, size_t count, Job *job, void *context) {
    Jobs *jobs = worker->jobs;
    Loop loop = {.job = job, .context = context, .count = count};
    if (count <= 1 || jobs->thread_count == 1) {
        for (size_t index = 0; index < count; index++) {
            call_job(&(Call){&loop, index, worker});
        }
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    if (!jobs->threads_started) {
        start_threads(jobs);
    }
    *link_to(jobs, NULL) = &loop;
    pthread_cond_broadcast(&jobs->changed);
    // While it waits, this thread helps newer loops only. A job of an older one could be a whole further file.
    while (loop.started < loop.count || loop.running) {
        if (!run_one(worker, &loop)) {
            pthread_cond_wait(&jobs->changed, &jobs->lock);
        }
    }
    *link_to(jobs, &loop) = loop.newer;
    pthread_mutex_unlock(&jobs->lock);
    if (loop.out_of_memory) {
        guard_out_of_memory();
    }
}
