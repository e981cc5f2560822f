/* Does cost follow the work? collide.h against itself at other sizes, and against memcpy. */
#include "player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 400, REMOVALS = 1000, UNWRITTEN = 0xA5 };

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

static struct entrant *create_swarm(int size_class)
{
    static const struct recipe swarms[] = {
        {"costs", "swarm 10k", 10000, populate_swarm, write_moves, NAN},
        {"costs", "swarm 100k", 100000, populate_swarm, write_moves, NAN},
        {"costs", "swarm 1M", 1000000, populate_swarm, write_moves, NAN},
    };
    return entrant_create(&our_player, &swarms[size_class]);
}

static double seconds_a_collider(const struct entrant *swarm)
{
    return entrant_seconds(swarm) / swarm->scene->body_count;
}

static void measure_growth(void)
{
    struct entrant *swarms[3];
    long warm_up_allocations[COUNT(swarms)];
    for (int i = 0; i < COUNT(swarms); i++) {
        swarms[i] = create_swarm(i);
        warm_up_allocations[i] = ((const struct our_state *)swarms[i]->state)->allocations;
    }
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

/* Just after a step, so that any work put off until the first removal is counted. */
static double time_removals(struct entrant *swarm)
{
    struct scene *scene = swarm->scene;
    scene->command_count = 0;
    scene_write_frame(scene, swarm->recipe);
    our_player.play(swarm->state, scene, &swarm->answers);

    int *order = random_order(&scene->random, scene->body_count);
    scene->command_count = 0;
    for (int i = 0; i < REMOVALS; i++)
        write_command(scene, REMOVE, order[i], scene->bodies[order[i]].position);
    free(order);
    const double start = thread_seconds();
    our_player.play(swarm->state, scene, &swarm->answers);
    const double seconds = thread_seconds() - start;

    for (int i = 0; i < REMOVALS; i++)
        scene->script[i].action = ADD;
    our_player.play(swarm->state, scene, &swarm->answers);
    return seconds / REMOVALS;
}

static void measure_removal(void)
{
    for (int size_class = 0; size_class < 2; size_class++) {
        struct entrant *swarm = create_swarm(size_class);
        for (int turn = 0; turn < 4 * options.turns && turn < MOST_TURNS; turn++)
            timings_add(&swarm->timings, time_removals(swarm));
        print_swarm_cost(swarm, "each of 1000 removals", entrant_seconds(swarm) * 1e9, " ns", NAN);
        entrant_destroy(swarm);
    }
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
    struct entrant *swarm = create_swarm(0);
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
    if (wanted("costs", "removals"))
        measure_removal();
    if (wanted("costs", "copy"))
        measure_copy();
}
