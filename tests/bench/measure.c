/* The clock, medians, memory and random numbers. */
#define _XOPEN_SOURCE 600
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const double job_turn_seconds = 0.02;

double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Inserts in order, so that the median is in the middle. */
void timings_add(struct timings *timings, double seconds)
{
    int at = timings->count++;
    for (; at > 0 && timings->seconds[at - 1] > seconds; at--)
        timings->seconds[at] = timings->seconds[at - 1];
    timings->seconds[at] = seconds;
}

double timings_median(const struct timings *timings)
{
    if (timings->count == 0)
        return NAN;
    return (timings->seconds[(timings->count - 1) / 2] + timings->seconds[timings->count / 2]) / 2;
}

/* Reading the clock is a system call, so the runs between two readings keep doubling. */
static void take_turn(const struct job *job, struct timings *timings)
{
    const double start = thread_seconds();
    double elapsed = 0;
    long runs = 0;
    while (elapsed < job_turn_seconds) {
        for (const long goal = 2 * runs + 1; runs < goal; runs++)
            job->run(job->context);
        elapsed = thread_seconds() - start;
    }
    timings_add(timings, elapsed / (double)runs);
}

void race(struct job *ours, struct job *rival)
{
    struct timings our_timings = {0};
    struct timings rival_timings = {0};
    for (int turn = 0; turn < options.turns; turn++) {
        take_turn(ours, &our_timings);
        if (rival->run && !options.alone)
            take_turn(rival, &rival_timings);
    }
    ours->seconds = timings_median(&our_timings);
    rival->seconds = timings_median(&rival_timings);
}

void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "bench: could not %s\n", what);
    exit(1);
}

void *allocate(int count, size_t size)
{
    void *block = calloc((size_t)count, size);
    require(block != NULL, "allocate memory");
    return block;
}

void *reallocate(void *block, int count, size_t size)
{
    void *resized = realloc(block, (size_t)count * size);
    require(resized != NULL, "allocate memory");
    return resized;
}

/* POSIX fixes erand48's sequence, so every system gets the same numbers. */
float random_between(struct random *random, float low, float high)
{
    return (float)(low + erand48(random->state) * ((double)high - low));
}

int random_below(struct random *random, int limit)
{
    return (int)(erand48(random->state) * limit);
}

cld_vec random_vector(struct random *random, float shortest, float longest)
{
    const float length = random_between(random, shortest, longest);
    const float angle = random_between(random, 0, 2 * PI);
    return (cld_vec){length * cosf(angle), length * sinf(angle)};
}

int *random_order(struct random *random, int count)
{
    int *order = allocate(count, sizeof *order);
    for (int i = 0; i < count; i++) {
        const int other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}
