/* What every part of the benchmark shares: options, clock, random numbers and tables. */
#ifndef BENCH_H
#define BENCH_H

#include "collide.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PI 3.14159265358979323846f
#define FRAME_SECONDS (1.0f / 60)

/* ---- version.c ---- */

/* The work that is compiled once against collide.h and once against the baseline's header. The
 * two may lay out their structs differently, so only vectors and rects pass between them. */
struct version {
    int major, minor, patch;
    const struct player *player, *whole_game;
    const struct row_list *row_lists; /* ends with one that has no rows */
};
extern const struct version this_version;

/* ---- main.c ---- */

enum { MOST_TURNS = 200 };

struct options {
    bool alone;                     /* time collide.h and none of its rivals */
    int turns;                      /* for each contestant */
    const struct version *baseline; /* or NULL */
};
extern struct options options;

/* Did the command line pick this row or its group? Picking nothing picks all but "extra". */
bool wanted(const char *group, const char *row);

/* ---- support.c ---- */

double thread_seconds(void);
double seconds_since(double start);       /* without the time that reading the clock takes */
double median(double *values, int count); /* sorts them; NAN if there are none */

/* Says, in printf's manner, how a row's answers differ, and makes the program fail at its end. */
void disagree(const char *row, const char *format, ...);
int disagreement_count(void);
bool is_near(cld_vec a, cld_vec b, float tolerance); /* false for NAN */

void *allocate(int count, size_t size);                /* zeroed; exits on failure */
void *reallocate(void *block, int count, size_t size); /* exits on failure */
void require(bool condition, const char *what);        /* exits if false */

cld_world *create_world(void);
void destroy_world(cld_world *world); /* exits if it has refused a call */
/* A listener whose context is an array of counts, by phase. */
void count_event(cld_world *world, const cld_event *event, void *counts);
enum { PHASES = CLD_LEAVE + 1, ALL_PHASES = CLD_ENTER | CLD_STAY | CLD_LEAVE };

struct random {
    unsigned short state[3];
};
float random_between(struct random *random, float low, float high);
int random_below(struct random *random, int limit);
cld_vec random_vector(struct random *random, float shortest, float longest);
cld_vec random_point(struct random *random, cld_rect within);
int *random_order(struct random *random, int count); /* 0..count-1 shuffled; the caller frees */

/* ---- table.c: Markdown, a cell at a time. NAN prints as a dash. ---- */

/* Columns whose titles start with "Baseline" are left out when there is none. */
struct table {
    const char *title;
    const char *columns[14];
    int name_width;
};

void row_begin(const struct table *table, const char *name);
void row_text(const char *text);
void row_number(double value, const char *unit);
void row_figure(double value);
void row_ratio(double value);
void row_end(void);

/* ---- The tables ---- */

void run_frames(void);
void run_world_rays(void);
void run_calls(void);
void run_jobs(void);
void run_costs(void);
void print_agreement(void);

#endif
