/* Does cost follow the work? collide.h against itself at other sizes, and against memcpy. */
#include "player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 400, FIRST_REMOVALS = 10, LATER_REMOVALS = 1000, UNWRITTEN = 0xA5 };

static const struct recipe swarm_10k = {"costs",        "swarm 10k", 10000,
                                        populate_swarm, write_moves, NAN};
static const struct recipe swarm_100k = {"costs",        "swarm 100k", 100000,
                                         populate_swarm, write_moves,  NAN};
static const struct recipe swarm_1m = {"costs",        "swarm 1M",  1000000,
                                       populate_swarm, write_moves, NAN};

static void print_cost(const char *name, double value, const char *unit, double most)
{
    static const struct table table = {"Costs", {"Measure", "Measured", "Target"}, 46};
    row_begin(&table, name);
    row_at_most(value, most, unit);
    row_end();
}

static void print_swarm_cost(const struct entrant *swarm, const char *measure, double value,
                             const char *unit, double most)
{
    char name[128];
    snprintf(name, sizeof name, "%s: %s", swarm->recipe->name, measure);
    print_cost(name, value, unit, most);
}

static double seconds_a_collider(const struct entrant *swarm)
{
    return entrant_seconds(swarm) / swarm->scene->body_count;
}

static void measure_growth(void)
{
    struct player in_short_batches = our_player;
    in_short_batches.batch_frames /= 2;
    struct entrant *swarms[] = {entrant_create(&our_player, &swarm_10k),
                                entrant_create(&in_short_batches, &swarm_100k),
                                entrant_create(&in_short_batches, &swarm_1m)};
    long warm_up_allocations[COUNT(swarms)];
    for (int i = 0; i < COUNT(swarms); i++)
        warm_up_allocations[i] = ((const struct our_state *)swarms[i]->state)->allocations;
    /* One batch of the largest takes seconds, which evens out noise as several would. */
    for (int turn = 0; turn < options.turns; turn++) {
        for (int i = 0; i < COUNT(swarms); i++)
            entrant_take_turn(swarms[i]);
        swarms[COUNT(swarms) - 1]->retired = true;
    }
    for (int i = 0; i < COUNT(swarms); i++) {
        const struct entrant *swarm = swarms[i];
        const struct our_state *state = swarm->state;
        print_swarm_cost(swarm, "time a collider", seconds_a_collider(swarm) * 1e9, " ns", NAN);
        if (i > 0)
            print_swarm_cost(swarm, "that, over a tenth as many",
                             seconds_a_collider(swarm) / seconds_a_collider(swarms[i - 1]), "x", 2);
        print_swarm_cost(swarm, "bytes a collider", (double)state->bytes / swarm->scene->body_count,
                         "", MOST_BYTES);
        print_swarm_cost(swarm, "allocations once warm",
                         (double)(state->allocations - warm_up_allocations[i]), "", 0);
    }
    for (int i = 0; i < COUNT(swarms); i++)
        entrant_destroy(swarms[i]);
}

static void step_world(void *context)
{
    const struct our_state *state = context;
    cld_step(state->world, 1.0f / 60);
}

static void measure_resting(void)
{
    static const struct recipe many = {"costs", "100k", 100000, populate_tiles, write_moves, NAN};
    static const struct recipe few = {"costs", "100", 100, populate_tiles, write_moves, NAN};
    struct entrant *large = entrant_create(&our_player, &many);
    struct entrant *small = entrant_create(&our_player, &few);
    struct job large_step = {step_world, large->state, 0};
    struct job small_step = {step_world, small->state, 0};
    race(&large_step, &small_step);
    print_cost("100k resting: a step", large_step.seconds * 1e9, " ns", NAN);
    print_cost("100k resting: that, over 100 resting", large_step.seconds / small_step.seconds, "x",
               2);
    entrant_destroy(large);
    entrant_destroy(small);
}

/* Plays one command for each of the bodies listed, and gives its mean time. */
static double time_commands(struct entrant *swarm, enum action action, const int *bodies, int count)
{
    struct scene *scene = swarm->scene;
    scene->command_count = 0;
    for (int i = 0; i < count; i++)
        write_command(scene, action, bodies[i], scene->bodies[bodies[i]].position);
    const double start = thread_seconds();
    our_player.play(swarm->state, scene, &swarm->answers);
    return (thread_seconds() - start) / count;
}

/* The first few after a step are timed apart, as they pay for any work that was put off. */
static void measure_removal(const struct recipe *recipe)
{
    struct entrant *swarm = entrant_create(&our_player, recipe);
    struct timings first = {0};
    struct timings later = {0};
    for (int turn = 0; turn < options.turns; turn++) {
        int *order = random_order(&swarm->scene->random, recipe->count);
        entrant_play(swarm, 1);
        timings_add(&first, time_commands(swarm, REMOVE, order, FIRST_REMOVALS));
        timings_add(&later, time_commands(swarm, REMOVE, order + FIRST_REMOVALS, LATER_REMOVALS));
        time_commands(swarm, ADD, order, FIRST_REMOVALS + LATER_REMOVALS);
        free(order);
    }
    print_swarm_cost(swarm, "a removal, of the first 10", timings_median(&first) * 1e9, " ns", NAN);
    print_swarm_cost(swarm, "a removal, of the next 1000", timings_median(&later) * 1e9, " ns",
                     NAN);
    entrant_destroy(swarm);
}

/* A world holds spare room that a copy need not touch, and memcpy should not be charged for it.
 * So blocks are handed out filled with a pattern, and the words that lost it are counted. */
static void *resize_marking(void *context, void *block, size_t old_size, size_t new_size)
{
    size_t *written = context;
    if (new_size > 0) {
        uint8_t *resized = realloc(block, new_size);
        if (resized && new_size > old_size)
            memset(resized + old_size, UNWRITTEN, new_size - old_size);
        return resized;
    }
    static const uint8_t pattern[4] = {UNWRITTEN, UNWRITTEN, UNWRITTEN, UNWRITTEN};
    for (size_t at = 0; at + sizeof pattern <= old_size; at += sizeof pattern) {
        if (memcmp((const uint8_t *)block + at, pattern, sizeof pattern) != 0)
            *written += sizeof pattern;
    }
    free(block);
    return NULL;
}

static size_t bytes_in_a_copy(const cld_world *from)
{
    size_t written = 0;
    const cld_config config = {.allocator = {resize_marking, &written}};
    cld_world *to = cld_world_create(&config);
    require(cld_world_copy(to, from) == CLD_OK, "copy a world");
    written = 0;
    cld_world_destroy(to);
    return written;
}

struct copy {
    void *to;
    const void *from;
    size_t size;
};

static void copy_world(void *context)
{
    const struct copy *copy = context;
    require(cld_world_copy(copy->to, copy->from) == CLD_OK, "copy a world");
}

static void copy_bytes(void *context)
{
    const struct copy *copy = context;
    memcpy(copy->to, copy->from, copy->size);
}

static void measure_copy(void)
{
    struct entrant *swarm = entrant_create(&our_player, &swarm_10k);
    const struct our_state *state = swarm->state;
    const size_t size = bytes_in_a_copy(state->world);
    uint8_t *buffer = allocate(2, size);
    memset(buffer, UNWRITTEN, 2 * size); /* untouched pages would all be one page of zeros */
    struct copy worlds = {cld_world_create(NULL), state->world, size};
    struct copy bytes = {buffer + size, buffer, size};
    struct job ours = {copy_world, &worlds, 0};
    struct job rival = {copy_bytes, &bytes, 0};
    race(&ours, &rival);
    print_swarm_cost(swarm, "cld_world_copy", ours.seconds * 1e6, " us", NAN);
    print_swarm_cost(swarm, "that, over memcpy of as many bytes", ours.seconds / rival.seconds, "x",
                     1.5);
    cld_world_destroy(worlds.to);
    free(buffer);
    entrant_destroy(swarm);
}

void run_costs(void)
{
    if (wanted("costs", "growth"))
        measure_growth();
    if (wanted("costs", "resting"))
        measure_resting();
    if (wanted("costs", "removals")) {
        measure_removal(&swarm_10k);
        measure_removal(&swarm_100k);
    }
    if (wanted("costs", "copy"))
        measure_copy();
}
