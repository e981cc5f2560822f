/* What every part of the benchmark shares: options, clock, random numbers and tables. */
#ifndef BENCH_H
#define BENCH_H

#include "collide.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PI 3.14159265358979323846f

/* ---- main.c ---- */

enum { MOST_TURNS = 1000 };

struct options {
    bool alone; /* time collide.h and none of its rivals */
    int turns;  /* timed batches for each contestant */
};
extern struct options options;

/* Did the command line pick this row or its group? Picking nothing picks all but "extra". */
bool wanted(const char *group, const char *row);
/* Says, in printf's manner, how a row's answers differ, and makes the program fail at its end. */
void disagree(const char *row, const char *format, ...);

/* ---- measure.c ---- */

struct timings {
    double seconds[MOST_TURNS];
    int count;
};

double thread_seconds(void);
void timings_add(struct timings *timings, double seconds);
double timings_median(const struct timings *timings); /* NAN if there are none */

/* Work that can be repeated, for race(). One with no run is absent, and takes NAN seconds. */
struct job {
    void (*run)(void *context);
    void *context;
    double seconds; /* the result: the time of one run */
};
/* Times the library's job and a rival's, in turns. */
void race(struct job *ours, struct job *rival);

void *allocate(int count, size_t size);                /* zeroed; exits on failure */
void *reallocate(void *block, int count, size_t size); /* exits on failure */
void require(bool condition, const char *what);        /* exits if false */

struct random {
    unsigned short state[3];
};
float random_between(struct random *random, float low, float high);
int random_below(struct random *random, int limit);
cld_vec random_vector(struct random *random, float shortest, float longest);
int *random_order(struct random *random, int count); /* 0..count-1 shuffled; the caller frees */

/* ---- table.c: Markdown, a cell at a time. NAN prints as a dash. ---- */

struct table {
    const char *title;
    const char *columns[14];
    int name_width;
};

void row_begin(const struct table *table, const char *name);
void row_text(const char *text);
void row_figure(double value);
void row_at_least(double value, double target, const char *unit);
void row_at_most(double value, double target, const char *unit);
void row_end(void);
void print_score(void);

/* ---- The tables ---- */

void run_frames(void);
void run_shape_calls(void);
void run_ray_calls(void);
void run_mask_calls(void);
void run_tile_calls(void);
void run_costs(void);

/* A row of the table of single calls, with times in seconds a call. The target is the least
 * ratio of the rival's time to ours. */
void print_call(const char *name, double ours, const char *rival_name, double rival, double target);

#endif
