/* Rows that race one piece of work against a rival's, or against an easier twin. */
#ifndef ROWS_H
#define ROWS_H

#include "bench.h"

/* The seeded input of some rows. Each side of a row gets a state of its own. */
struct fixture {
    void *(*create)(int variant); /* NULL if that side is not in this build */
    void (*destroy)(void *state);
    /* Compares the answers after one run of each side, and may run both further. */
    void (*check)(const char *name, void *ours, void *rival);
    int calls; /* in one run */
};

/* The variants of a job that is timed beside an easy twin. */
enum twin { HARD, EASY };

struct side {
    void (*run)(void *state);
    int variant;
};

struct row {
    const char *name; /* a list ends with a row that has none */
    const struct fixture *fixture;
    struct side ours;
    const char *rival_name;
    struct side rival;
};

enum row_table { CALLS, JOBS };

struct row_list {
    enum row_table table;
    const char *groups; /* the words that pick all of its rows */
    const struct row *rows;
};

extern const struct row tile_ray_rows[];
extern const struct row tile_move_rows[];
extern const struct row walker_rows[];
extern const struct row grid_contact_rows[];
extern const struct row mask_rows[];
extern const struct row turned_mask_rows[];
extern const struct row shape_rows[];
extern const struct row convex_ray_rows[];
extern const struct row distance_rows[];
extern const struct row tile_table_rows[];
extern const struct row world_cliff_rows[];
extern const struct row swing_rows[];
extern const struct row buried_ball_rows[];
extern const struct row wide_query_rows[];
extern const struct row platform_rows[];
extern const struct row region_rows[];
extern const struct row chase_rows[];
extern const struct row nearest_rows[];
extern const struct row polling_rows[];
extern const struct row large_world_rows[];
extern const struct row saving_rows[]; /* in no version's lists, as the baseline cannot save */

/* ---- rows.c ---- */

/* In seconds a call, and NAN for those that are absent. */
struct row_times {
    double ours, baseline, rival;
};
void print_call(const char *name, const char *rival_name, struct row_times times);

/* ---- For costs.c ---- */

double region_bytes_a_point(int count);
/* The mean for a chaser of the sum of all pairs' depths. */
enum solver { SEPARATE, OWN };
double chase_overlap(enum solver solver);

#endif
