#include "level/progress.h"

#include "base/process.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum {
    REDRAW_NANOSECONDS = 100000000,
    LINE_WIDTH = 48,
};

static const double QUIET_SECONDS = 0.5;

struct Progress {
    Arena *arena;
    StageTimes ended;
    double began, stage_began;
    atomic_uint expected, done;

    pthread_mutex_t lock; // guards the rest, and standard error while a stage is in hand
    pthread_cond_t stop;
    pthread_t drawer;
    const char *stage;
    bool drawing, line_shown;
};

static void draw(Progress *progress) {
    const double seconds = process_seconds() - progress->began;
    if (!progress->stage || seconds < QUIET_SECONDS) {
        return;
    }
    char steps[32] = "";
    if (progress->expected) {
        snprintf(steps, sizeof steps, " %u/%u", (unsigned)progress->done, (unsigned)progress->expected);
    }
    char line[LINE_WIDTH + 1];
    const int length = snprintf(line, sizeof line, "cook: %s%s, %.1f s", progress->stage, steps, seconds);
    progress->line_shown = length > 0 && fprintf(stderr, "\r%-*s", LINE_WIDTH, line) > 0;
}

// On a thread of its own, so that the line moves on during one long step.
static void *keep_drawing(void *context) {
    Progress *progress = context;
    pthread_mutex_lock(&progress->lock);
    while (progress->drawing) {
        draw(progress);
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += REDRAW_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        pthread_cond_timedwait(&progress->stop, &progress->lock, &until);
    }
    pthread_mutex_unlock(&progress->lock);
    return NULL;
}

static void show_stage(Progress *progress, const char *name) {
    pthread_mutex_lock(&progress->lock);
    progress->stage = name;
    progress->expected = progress->done = 0;
    if (!name && progress->line_shown) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
        progress->line_shown = false;
    }
    pthread_mutex_unlock(&progress->lock);
}

static void finish(void *resource) {
    Progress *progress = resource;
    show_stage(progress, NULL);
    if (progress->drawing) {
        pthread_mutex_lock(&progress->lock);
        progress->drawing = false;
        pthread_cond_signal(&progress->stop);
        pthread_mutex_unlock(&progress->lock);
        pthread_join(progress->drawer, NULL);
    }
    pthread_cond_destroy(&progress->stop);
    pthread_mutex_destroy(&progress->lock);
}

Progress *progress_create(Arena *arena, bool drawn) {
    Progress *progress = ARENA_ARRAY(arena, Progress, 1);
    *progress = (Progress){.arena = arena, .began = process_seconds(), .drawing = drawn};
    pthread_mutex_init(&progress->lock, NULL);
    pthread_cond_init(&progress->stop, NULL);
    if (drawn && !process_start_thread(&progress->drawer, NULL, keep_drawing, progress)) {
        progress->drawing = false;
    }
    return arena_defer(arena, finish, progress);
}

void progress_stage(Progress *progress, const char *name) {
    if (!progress) {
        return;
    }
    const double now = process_seconds();
    if (progress->stage) {
        LIST_PUSH(progress->arena, &progress->ended, (StageTime){progress->stage, now - progress->stage_began});
    }
    progress->stage_began = now;
    show_stage(progress, name);
}

void progress_expect(Progress *progress, uint32_t count) {
    if (progress) {
        progress->expected += count;
    }
}

void progress_step(Progress *progress) {
    if (progress) {
        progress->done++;
    }
}

StageTimes progress_times(const Progress *progress) {
    return progress ? progress->ended : (StageTimes){0};
}
