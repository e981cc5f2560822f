/* The clock, failures, memory, worlds and random numbers. */
#define _XOPEN_SOURCE 600
#include "bench.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int disagreements;

double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double reading_seconds(void)
{
    double least = INFINITY;
    for (int i = 0; i < 1000; i++) {
        const double start = thread_seconds();
        least = fmin(least, thread_seconds() - start);
    }
    return least;
}

double seconds_since(double start)
{
    static double reading = -1;
    const double now = thread_seconds();
    if (reading < 0)
        reading = reading_seconds();
    return now - start - reading;
}

static int compare_values(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, int count)
{
    if (count == 0)
        return NAN;
    qsort(values, (size_t)count, sizeof *values, compare_values);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void disagree(const char *row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "bench: %s: ", row);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    disagreements++;
}

int disagreement_count(void)
{
    return disagreements;
}

bool is_near(cld_vec a, cld_vec b, float tolerance)
{
    return hypotf(a.x - b.x, a.y - b.y) <= tolerance;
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

cld_world *create_world(void)
{
    cld_world *world = cld_world_create(NULL);
    require(world != NULL, "create a world");
    return world;
}

void destroy_world(cld_world *world)
{
    require(cld_last_refusal(world) == CLD_OK, "use a world without a refusal");
    cld_world_destroy(world);
}

void count_event(cld_world *world, const cld_event *event, void *counts)
{
    (void)world;
    ((int *)counts)[event->phase]++;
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

cld_vec random_point(struct random *random, cld_rect within)
{
    const float x = random_between(random, within.x, within.x + within.w);
    const float y = random_between(random, within.y, within.y + within.h);
    return (cld_vec){x, y};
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
