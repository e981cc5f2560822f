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

static const struct section calls = {
    {"Calls, in nanoseconds",
     {"Call", "collide.h", "Baseline", "Baseline / ours", "Rival", "Its time", "Rival / ours"},
     24},
    1e9};
static const struct section jobs = {
    {"Jobs, in microseconds",
     {"Job", "collide.h", "Baseline", "Baseline / ours", "Rival", "Its time", "Rival / ours"},
     24},
    1e6};

/* Work that can be repeated. One with no state is absent, and takes NAN seconds. */
struct job {
    void (*run)(void *state);
    void *state;
    double seconds; /* the result: the time of one run */
};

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

static void race(struct job *entries, int count)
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
    for (const struct row_list *list = options.baseline->row_lists; list->rows; list++) {
        for (const struct row *row = list->rows; row->name; row++) {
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
    if (!options.alone)
        sides[RIVAL] = start_job(fixture, row->rival);
    if (old_row)
        sides[BASELINE] = start_job(old_row->fixture, old_row->ours);
    if (sides[RIVAL].state)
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

static void print_row(const struct section *section, const char *name, const char *rival_name,
                      struct row_times times)
{
    row_begin(&section->table, name);
    row_figure(times.ours * section->units_a_second);
    row_figure(times.baseline * section->units_a_second);
    row_ratio(times.baseline / times.ours);
    row_text(rival_name);
    row_figure(times.rival * section->units_a_second);
    row_ratio(times.rival / times.ours);
    row_end();
}

void print_call(const char *name, const char *rival_name, struct row_times times)
{
    print_row(&calls, name, rival_name, times);
}

static void run_rows(const struct section *section, enum row_table table)
{
    for (const struct row_list *list = this_version.row_lists; list->rows; list++) {
        for (const struct row *row = list->rows; row->name; row++) {
            if (list->table == table && wanted(list->groups, row->name))
                print_row(section, row->name, row->rival_name, time_row(row));
        }
    }
}

void run_calls(void)
{
    run_rows(&calls, CALLS);
}

void run_jobs(void)
{
    run_rows(&jobs, JOBS);
    for (const struct row *row = saving_rows; row->name; row++) {
        if (wanted("jobs worlds saving", row->name))
            print_row(&jobs, row->name, row->rival_name, time_row(row));
    }
}
