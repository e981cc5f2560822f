/* Rows that race one piece of work against a rival's, or against an easier twin. */
#ifndef ROWS_H
#define ROWS_H

#include "bench.h"

/* The seeded input of some rows. Each side of a row gets a state of its own. */
struct fixture {
    void *(*create)(int variant); /* NULL if that side is not in this build */
    void (*destroy)(void *state);
    /* Compares the answers after one run of each side. rival is NULL if there is none. */
    void (*check)(const char *name, void *ours, void *rival);
    int calls; /* in one run */
};

struct side {
    void (*run)(void *state);
    int variant;
};

struct row {
    const char *name; /* a list ends with a row that has none */
    const struct fixture *fixture;
    struct side ours;
    const char *rival_name; /* NULL makes the baseline the rival */
    struct side rival;
    double target; /* the least ratio of the rival's time to ours */
};

extern const struct row shape_rows[];
extern const struct row mask_rows[];
extern const struct row tile_ray_rows[];
extern const struct row tile_move_rows[];
extern const struct row grid_contact_rows[];
extern const struct row tile_table_rows[];
extern const struct row world_cliff_rows[];
extern const struct row query_cliff_rows[];
extern const struct row platform_rows[];
extern const struct row stack_rows[];
extern const struct row region_rows[];
extern const struct row turned_mask_rows[];
extern const struct row chase_rows[];
extern const struct row nearest_rows[];
extern const struct row polling_rows[];

/* ---- rows.c ---- */

/* Work that can be repeated. One with no state is absent, and takes NAN seconds. */
struct job {
    void (*run)(void *state);
    void *state;
    double seconds; /* the result: the time of one run */
};
/* Times the jobs in turns. */
void race(struct job *entries, int count);

/* In seconds a call, and NAN for those that are absent. */
struct row_times {
    double ours, baseline, rival;
};
void print_call(const struct row *row, struct row_times times);

/* ---- costs.c, and its parts in other files ---- */

/* most is the target, or NAN. */
void print_cost(const char *name, double value, const char *unit, double most);
void measure_region_memory(void);
void measure_chase_overlap(void);

#endif
