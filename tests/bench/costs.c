/* How time and memory grow with a world, and other figures that have no rival. */
#include "player.h"
#include "rows.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_REMOVALS = 10, LATER_REMOVALS = 1000 };
enum { WARM_UP_FRAMES = 20, TIMED_FRAMES = 20 };

static const struct recipe swarm_10k = {
    .name = "swarm 10k", .count = 10000, .populate = populate_swarm, .script = write_moves};
static const struct recipe swarm_100k = {
    .name = "swarm 100k", .count = 100000, .populate = populate_swarm, .script = write_moves};
static const struct recipe swarm_1m = {
    .name = "swarm 1M", .count = 1000000, .populate = populate_swarm, .script = write_moves};

static void print_cost(const char *name, double value, const char *unit)
{
    static const struct table table = {"Costs", {"Measure", "Measured"}, 42};
    row_begin(&table, name);
    row_number(value, unit);
    row_end();
}

static void print_swarm_cost(const struct entrant *swarm, const char *measure, double value,
                             const char *unit)
{
    char name[128];
    snprintf(name, sizeof name, "%s: %s", swarm->recipe->name, measure);
    print_cost(name, value, unit);
}

static struct entrant *warm_entrant(const struct recipe *recipe)
{
    struct entrant *entrant = entrant_create(&our_player, recipe);
    entrant_play(entrant, WARM_UP_FRAMES, NULL);
    return entrant;
}

static void measure_swarm(const struct recipe *recipe, int turns)
{
    struct entrant *swarm = warm_entrant(recipe);
    const struct our_state *state = swarm->state;
    const long warm_up_allocations = state->allocations;
    double samples[MOST_TURNS];
    for (int turn = 0; turn < turns; turn++)
        samples[turn] = entrant_play(swarm, TIMED_FRAMES, NULL);
    const double seconds = median(samples, turns) / recipe->count;
    print_swarm_cost(swarm, "time a collider", seconds * 1e9, " ns");
    print_swarm_cost(swarm, "bytes a collider", (double)state->bytes / recipe->count, "");
    print_swarm_cost(swarm, "allocations once warm",
                     (double)(state->allocations - warm_up_allocations), "");
    entrant_destroy(swarm);
}

/* One turn of the largest takes seconds, which evens out noise as several would. */
static void measure_growth(void)
{
    measure_swarm(&swarm_10k, options.turns);
    measure_swarm(&swarm_100k, options.turns);
    measure_swarm(&swarm_1m, 1);
}

/* Plays one command for each of the bodies listed, and gives its mean time. */
static double time_commands(struct entrant *swarm, enum action action, const int *bodies, int count)
{
    struct scene *scene = swarm->scene;
    scene->command_count = 0;
    for (int i = 0; i < count; i++)
        write_command(scene, action, bodies[i], scene->bodies[bodies[i]].position);
    const struct commands commands = {scene->script, scene->script + count};
    const double start = thread_seconds();
    our_player.play(swarm->state, commands, &swarm->answers);
    return seconds_since(start) / count;
}

/* The first few after a step are timed apart, as they pay for any work that was put off. */
static void measure_removal(const struct recipe *recipe)
{
    struct entrant *swarm = warm_entrant(recipe);
    double first[MOST_TURNS];
    double later[MOST_TURNS];
    for (int turn = 0; turn < options.turns; turn++) {
        int *order = random_order(&swarm->scene->random, recipe->count);
        entrant_play(swarm, 1, NULL);
        first[turn] = time_commands(swarm, REMOVE, order, FIRST_REMOVALS);
        later[turn] = time_commands(swarm, REMOVE, order + FIRST_REMOVALS, LATER_REMOVALS);
        time_commands(swarm, ADD, order, FIRST_REMOVALS + LATER_REMOVALS);
        free(order);
    }
    print_swarm_cost(swarm, "a removal, of the first 10", median(first, options.turns) * 1e9,
                     " ns");
    print_swarm_cost(swarm, "a removal, of the next 1000", median(later, options.turns) * 1e9,
                     " ns");
    entrant_destroy(swarm);
}

void run_costs(void)
{
    if (wanted("costs", "growth"))
        measure_growth();
    if (wanted("costs", "removals")) {
        measure_removal(&swarm_10k);
        measure_removal(&swarm_100k);
    }
    if (wanted("costs regions", "memory"))
        print_cost("region of 100k: bytes a point", region_bytes_a_point(100000), "");
    if (wanted("costs crowds", "crowding")) {
        print_cost("chase: overlap, with cld_separate", chase_overlap(SEPARATE), "");
        print_cost("chase: overlap, with its own solver", chase_overlap(OWN), "");
    }
}
