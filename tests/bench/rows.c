/* Checks, times and prints rows: the tables of calls and of jobs. */
#include "rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double turn_seconds = 0.01;

struct section {
    struct table table;
    double units_a_second;
};

static const struct section calls = {{"Calls, in nanoseconds",
                                      {"Call", "collide.h", "Baseline", "Baseline / ours", "Rival",
                                       "Its time", "Speed-up", "Target"},
                                      24},
                                     1e9};
static const struct section jobs = {
    {"Jobs, in microseconds",
     {"Job", "collide.h", "Baseline", "Baseline / ours", "Rival", "Its time", "Speed-up", "Target"},
     24},
    1e6};

/* Reading the clock is a system call, so the runs between two readings keep doubling. */
static double take_turn(const struct job *job)
{
    const double start = thread_seconds();
    double elapsed = 0;
    long runs = 0;
    while (elapsed < turn_seconds) {
        for (const long goal = 2 * runs + 1; runs < goal; runs++)
            job->run(job->state);
        elapsed = seconds_since(start);
    }
    return elapsed / (double)runs;
}

void race(struct job *entries, int count)
{
    double(*samples)[MOST_TURNS] = allocate(count, sizeof *samples);
    for (int turn = 0; turn < options.turns; turn++) {
        for (int i = 0; i < count; i++) {
            if (entries[i].state)
                samples[i][turn] = take_turn(&entries[i]);
        }
    }
    for (int i = 0; i < count; i++)
        entries[i].seconds = median(samples[i], entries[i].state ? options.turns : 0);
    free(samples);
}

static const struct row *baseline_row(const char *name)
{
    if (!options.baseline)
        return NULL;
    for (const struct row *const *list = options.baseline->row_lists; *list; list++) {
        for (const struct row *row = *list; row->name; row++) {
            if (strcmp(row->name, name) == 0)
                return row;
        }
    }
    return NULL;
}

/* Its first run warms it up, and gives the answers to check. */
static struct job start_job(const struct fixture *fixture, struct side side)
{
    const struct job job = {side.run, fixture->create(side.variant), NAN};
    if (job.state)
        job.run(job.state);
    return job;
}

static struct row_times time_row(const struct row *row)
{
    enum { OURS, RIVAL, BASELINE, SIDES };
    const struct fixture *fixture = row->fixture;
    const struct row *old_row = baseline_row(row->name);
    struct job sides[SIDES] = {start_job(fixture, row->ours)};
    if (row->rival.run && !options.alone)
        sides[RIVAL] = start_job(fixture, row->rival);
    if (old_row)
        sides[BASELINE] = start_job(old_row->fixture, old_row->ours);
    if (sides[RIVAL].state || !row->rival.run)
        fixture->check(row->name, sides[OURS].state, sides[RIVAL].state);
    race(sides, SIDES);
    fixture->destroy(sides[OURS].state);
    if (sides[RIVAL].state)
        fixture->destroy(sides[RIVAL].state);
    if (old_row)
        old_row->fixture->destroy(sides[BASELINE].state);
    return (struct row_times){sides[OURS].seconds / fixture->calls,
                              sides[BASELINE].seconds / fixture->calls,
                              sides[RIVAL].seconds / fixture->calls};
}

static void print_row(const struct section *section, const struct row *row, struct row_times times)
{
    const double rival = row->rival_name ? times.rival : times.baseline;
    row_begin(&section->table, row->name);
    row_figure(times.ours * section->units_a_second);
    row_figure(times.baseline * section->units_a_second);
    row_ratio(times.baseline / times.ours);
    row_text(row->rival_name ? row->rival_name : "baseline");
    row_figure(rival * section->units_a_second);
    row_at_least(rival / times.ours, row->target, "x");
    row_end();
}

void print_call(const struct row *row, struct row_times times)
{
    print_row(&calls, row, times);
}

static void run_rows(const struct section *section, const char *group, const struct row *rows)
{
    for (const struct row *row = rows; row->name; row++) {
        if (wanted(group, row->name))
            print_row(section, row, time_row(row));
    }
}

void run_calls(void)
{
    run_rows(&calls, "calls tiles", tile_ray_rows);
    run_rows(&calls, "calls tiles", tile_move_rows);
    run_rows(&calls, "calls tiles", grid_contact_rows);
    run_rows(&calls, "calls", mask_rows);
    run_rows(&calls, "calls", turned_mask_rows);
    run_rows(&calls, "calls shapes", shape_rows);
}

void run_jobs(void)
{
    run_rows(&jobs, "jobs cliffs", tile_table_rows);
    run_rows(&jobs, "jobs cliffs", world_cliff_rows);
    run_rows(&jobs, "jobs cliffs", query_cliff_rows);
    run_rows(&jobs, "jobs platforms", platform_rows);
    run_rows(&jobs, "jobs platforms", stack_rows);
    run_rows(&jobs, "jobs regions", region_rows);
    run_rows(&jobs, "jobs crowds", chase_rows);
    run_rows(&jobs, "jobs crowds", nearest_rows);
    run_rows(&jobs, "jobs crowds", polling_rows);
}
